import * as pulumi from "@pulumi/pulumi";
import type { Path } from "../../provider/program";

/**
 * Makes a template that was given as an object into JSON. That is done in the program, because the engine would not
 * keep its keys in order. Text and assets pass as they are.
 * @throws If the object holds something that JSON would lose, such as a `Date` or a `Map`.
 */
export function templateText(templateBody: unknown, stackSetName: string): unknown {
  if (typeof templateBody !== "object" || templateBody === null) return templateBody;
  if (pulumi.asset.Asset.isInstance(templateBody)) return templateBody;
  return pulumi
    .output(whole(templateBody, [], stackSetName, []) as object)
    .apply((template: unknown) =>
      typeof template !== "object" || template === null || pulumi.asset.Asset.isInstance(template)
        ? template
        : JSON.stringify(template),
    );
}

/** Looks at each value before `pulumi.output` does, which would turn a `Date` into `{}`. */
function whole(value: unknown, path: Path, stackSetName: string, parents: readonly unknown[]): unknown {
  const again = (inner: unknown) => whole(inner, path, stackSetName, parents);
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
    whole(item, [...path, key], stackSetName, [...parents, value]);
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
