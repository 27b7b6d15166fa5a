import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { ENGINES } from "./either-engine";

export const TOY = path.join(__dirname, "toy.js");
export const MARKER = path.join(__dirname, "marker.js");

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

/**
 * A program for `EitherStack`, from toys by name. Among the arguments, `options` are the resource's options,
 * `{ secret: value }` is a secret, and `{ from: [toy, output] }` is an earlier toy's output.
 */
export function declareToys({ pulumi, require }, toyModule: string, toys: Record<string, any>) {
  const made = {};
  const resolve = (_key, value) => {
    if (value?.secret !== undefined) return pulumi.secret(value.secret);
    return value?.from ? made[value.from[0]][value.from[1]] : value;
  };
  for (const [name, toy] of Object.entries(toys)) {
    const { options, ...args } = JSON.parse(JSON.stringify(toy), resolve);
    made[name] = new (require(toyModule).Toy)(name, args, options);
  }
}

/** A stack of toys on either engine. Each run's report holds its result, its writes and what it left. */
export async function toyStack(newStack: (typeof ENGINES)[number]["newStack"], config?: Record<string, unknown>) {
  const box = new ToyBox();
  const stack = await newStack({ env: box.env, config });
  const run = async (...[operation, options]: Parameters<typeof stack.run>) => {
    const result = await stack.run(operation, options);
    return { result, writes: box.takeWrites(), toys: box.contents(), state: stack.state(), text: stack.stateText() };
  };
  return { box, stack, run, declare: (toys: object) => stack.program(declareToys, TOY, toys) };
}
