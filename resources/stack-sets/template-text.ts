import * as pulumi from "@pulumi/pulumi";
import { readFile } from "node:fs/promises";
import type { Path } from "../../provider/program";

/**
 * Makes a template that was given as an object into JSON. That is done in the program, because the engine would not
 * keep its keys in order. A file or text asset is read, and text passes as it is.
 * @throws If the object holds something that JSON would lose, such as a `Date` or a `Map`.
 */
export function templateText(templateBody: unknown, stackSetName: string): unknown {
  if (typeof templateBody !== "object" || templateBody === null) return templateBody;
  return pulumi.output(checkedForJson(templateBody, [], stackSetName, []) as object).apply((template: unknown) => {
    if (pulumi.asset.Asset.isInstance(template)) return textOfAsset(template, stackSetName);
    return typeof template === "object" && template !== null ? JSON.stringify(template) : template;
  });
}

async function textOfAsset({ path, text }: { path?: Promise<string>; text?: Promise<string> }, stackSetName: string) {
  const refuse = (reason: string) => {
    throw new pulumi.RunError(`StackSet "${stackSetName}": templateBody: ${reason}.`);
  };
  if (!path) return text ?? refuse("cannot be a RemoteAsset. Give a FileAsset, or an S3 URL as templateUrl");
  return readFile(await path, "utf8").catch((error: Error) => refuse(`${error.message}. Correct the FileAsset's path`));
}

/** Looks at each value before `pulumi.output` does, which would turn a `Date` into `{}`. */
function checkedForJson(value: unknown, path: Path, stackSetName: string, parents: readonly unknown[]): unknown {
  const again = (inner: unknown) => checkedForJson(inner, path, stackSetName, parents);
  if (pulumi.Output.isInstance(value)) return value.apply(again);
  if (value instanceof Promise) return value.then(again);
  if (path.length === 0 && pulumi.asset.Asset.isInstance(value)) return value;

  const misfit = parents.includes(value) ? "an object that holds itself" : describeMisfit(value);
  if (misfit) {
    const wayOut =
      path.length === 0
        ? "Give text, as readFileSync does with an encoding, or a plain object"
        : misfit === "a Date"
          ? "Write it as a string; a YAML library makes a Date of an unquoted 2012-10-17"
          : "Use only strings, finite numbers, booleans, arrays and plain objects";
    const field = ["templateBody", ...path].join(".");
    throw new pulumi.RunError(
      `StackSet "${stackSetName}": ${field}: is ${misfit}, which a template cannot hold. ${wayOut}.`,
    );
  }
  if (typeof value !== "object" || value === null) return value;
  const inside = (item: unknown, key: string | number) =>
    checkedForJson(item, [...path, key], stackSetName, [...parents, value]);
  if (Array.isArray(value)) return value.map(inside);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inside(item, key)]));
}

function describeMisfit(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : String(value);
  if (pulumi.Resource.isInstance(value)) return "a resource";
  if (pulumi.asset.Asset.isInstance(value)) return "an asset";
  if (Buffer.isBuffer(value)) return "a Buffer";
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return ["Object", "Array", "String", "Boolean", "Null", "Undefined"].includes(kind) ? undefined : `a ${kind}`;
}
