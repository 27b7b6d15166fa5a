import { groupBy, maskValues } from "../../../../provider";
import type { StackSetApi } from "./api";
import { MASKED, type Values } from "./parameters";
import type { Target } from "./rectangles";
import { withoutGeneratedIds } from "./wording";

/**
 * For the set, which cannot know which of its instances' overrides are secret: takes them all out of AWS's reasons.
 * Reasons that differ only in generated ids quote the same values, so one instance is asked for all of them. The
 * others lose their ids, since an override could look like one.
 */
export async function withoutOverrides<Item extends Target & { status: string; detail?: string; reason?: string }>(
  api: StackSetApi,
  items: readonly Item[],
): Promise<Item[]> {
  const failed = items.filter(({ status, detail, reason }) => reason && (detail ?? status) === "FAILED");
  const reasons = new Map<Item, string>();
  const groups = [...groupBy(failed, ({ reason = "" }) => withoutGeneratedIds(reason)).values()];
  await Promise.all(
    groups.map(async ([first, ...others]) => {
      const reason = masked(first.reason ?? "", (await api.overridesOf(first)) ?? {});
      const shared = withoutGeneratedIds(reason);
      reasons.set(first, reason);
      for (const other of others) reasons.set(other, shared);
    }),
  );
  return items.map((item) => (reasons.has(item) ? { ...item, reason: reasons.get(item) } : item));
}

function masked(reason: string, overrides: Values): string {
  if (Object.values(overrides).includes(MASKED)) {
    return "AWS's reason could quote a NoEcho override, so it is shown only in the CloudFormation console";
  }
  const telling = Object.entries(overrides).filter(([, value]) => value.length > 3);
  return maskValues(reason, new Map(telling.map(([key, value]) => [value, `[override of ${key}]`])));
}
