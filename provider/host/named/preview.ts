// Puts the plan of an update into words.
import { isPlainObject, type Properties } from "../../shared/values";
import { listed } from "../collections";
import { typeInUrn } from "../engine/identity";
import { isLarger, liveValue, sameDeclared } from "../fields/compare";
import { isAutoScaled, remoteFields, type AnyTable } from "../fields/table";
import { messageOf } from "../schedule/cut-short";
import type { AnyChange } from "./find";
import type { AnyResource, AnyTypes, NamedDiffContext } from "./spec";

type PreviewContext = NamedDiffContext<AnyTypes>;

/** A preview never fails over what it cannot read. */
export async function informOfPlan(resource: AnyResource, context: PreviewContext): Promise<void> {
  // Pulumi's --diff and --json output do not say whose line this is.
  const subject = `${typeInUrn(context.urn).split(":").at(-1)} "${context.name}"`;
  const sentences = await context.observe().then(
    (change) => (change ? planInWords(resource, change, context) : ["was not found, so what it will do is not known."]),
    (error: unknown) => [`could not be read, so what it will do is not known: ${messageOf(error)}`],
  );
  context.inform(`${subject} ${sentences.join(" ")}`);
}

function planInWords(resource: AnyResource, change: AnyChange, context: PreviewContext): string[] {
  const table = resource.fields as AnyTable;
  const { fields, set } = change.plan();
  const shrinking = shrinkingSizes(table, change, set);
  const changed = fields.filter((name) => !shrinking.has(name)).map((name) => labelOf(table, name, change));
  const actions = context.isReplaced
    ? ["be replaced", ...shrinking.values()]
    : [
        ...(context.resuming ? ["finish a change that failed or was stopped"] : []),
        ...shrinking.values(),
        ...(changed.length > 0 ? [`change ${listed(changed)}`] : []),
        ...(resource.describe?.(change) ?? []),
      ];
  const unknown = context.changed.filter((name) => !context.isKnown(name) && !context.isReplaced);
  const costs = { restart: "a restart", refresh: "an instance refresh", replace: "a replacement" };
  const effects = remoteFields(table).flatMap(([name, { effect }]) =>
    effect && unknown.includes(name) ? costs[effect] : [],
  );
  const nothing =
    unknown.length > 0 ? "has no change that is known yet." : "is as declared, so only its state will change.";
  return [
    actions.length > 0 ? `will ${actions.join(", and ")}.` : nothing,
    ...(unknown.length > 0
      ? [`Not known until the update: ${listed(unknown.map((name) => name.replace(/^__/, "")))}.`]
      : []),
    ...(effects.length > 0 ? [`A new value may take ${[...new Set(effects)].join(" or ")}.`] : []),
  ];
}

/** A phrase for each size that goes down from its live value, by input. */
function shrinkingSizes(table: AnyTable, { live, before }: AnyChange, set: Properties): Map<string, string> {
  const number = (size: unknown) => String(isPlainObject(size) ? Object.values(size)[0] : size);
  return new Map(
    remoteFields(table).flatMap(([name, field]) => {
      const size = field.kind === "value" && isAutoScaled(field, live, before) && liveValue(field, live, before);
      return isLarger(size, set[name]) ? [[name, `shrink ${name} from ${number(size)} to ${number(set[name])}`]] : [];
    }),
  );
}

/** Pulumi shows no diff for members that only another input changes, such as default tags. */
function labelOf(table: AnyTable, name: string, { before, inputs }: AnyChange): string {
  const field = remoteFields(table).find(([other]) => other === name)?.[1];
  const isIndirect = field?.kind === "members" && field.declaredBy && sameDeclared(field, before[name], inputs[name]);
  return isIndirect ? `${name} (for ${field.declaredBy?.label})` : name;
}
