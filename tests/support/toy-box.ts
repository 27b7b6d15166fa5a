import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const TOY = path.join(__dirname, "toy.js");

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => fs.rmSync(folder, { recursive: true })));

/** The cloud that toys live in. */
export class ToyBox {
  private readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), "orderly-toys-"));
  readonly env = { TOY_FOLDER: this.folder };

  constructor() {
    folders.push(this.folder);
  }

  put(name: string, toy: object): void {
    fs.writeFileSync(path.join(this.folder, `${name}.json`), JSON.stringify(toy));
  }

  contents(): Record<string, any> {
    const files = fs.readdirSync(this.folder).filter((file) => file.endsWith(".json"));
    const read = (file: string) => JSON.parse(fs.readFileSync(path.join(this.folder, file), "utf8"));
    return Object.fromEntries(files.map((file) => [path.basename(file, ".json"), read(file)]));
  }

  /** The writes since the last time this was asked, in order. */
  takeWrites(): string[] {
    const file = path.join(this.folder, "writes");
    const lines = fs.readFileSync(file, { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
    fs.rmSync(file);
    return lines;
  }
}
