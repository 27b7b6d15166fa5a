import fs from "node:fs";
import path from "node:path";
import { CHECKOUT } from "../support/sandbox";

export const read = (file: string) => fs.readFileSync(path.join(CHECKOUT, file), "utf8");

/** The checkout's own files with this ending, under one of its folders. */
export function filesIn(folder: string, ending: string): string[] {
  return fs.readdirSync(path.join(CHECKOUT, folder), { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (/(^|\/)(\.|node_modules$|dist$)|^docs\/api$/.test(file)) return [];
    return entry.isDirectory() ? filesIn(file, ending) : file.endsWith(ending) ? [file] : [];
  });
}

/** The text under a heading, up to the next one. */
export function section(page: string, heading: string): string {
  return read(page).split(`# ${heading}\n`)[1].split(/^#+ /m)[0];
}

/** The code spans in the first column of a text's tables. */
export function firstColumn(text: string): string[] {
  return [...text.matchAll(/^\| `(.+?)`/gm)].map(([, span]) => span);
}
