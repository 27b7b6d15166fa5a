import { remember } from "../../../../provider";
import type { StackSetApi } from "./api";
import { MASKED } from "./parameters";
import type { Target } from "./rectangles";

/**
 * For the set, which cannot know which of its instances' overrides are secret: takes them all out of AWS's reasons.
 * Two instances with the same reason quote the same values, so one is asked for both.
 */
export async function withoutOverrides<Item extends Target & { status: string; detail?: string; reason?: string }>(
  api: StackSetApi,
  items: readonly Item[],
): Promise<Item[]> {
  const cleaned = new Map<string, Promise<string>>();
  const clean = async (item: Item, reason: string) => {
    const overrides = Object.entries((await api.overridesOf(item)) ?? {});
    if (overrides.some(([, value]) => value === MASKED)) {
      return "AWS's reason could quote a NoEcho override, so it is shown only in the CloudFormation console";
    }
    return overrides
      .filter(([, value]) => value.length > 3)
      .sort(([, a], [, b]) => b.length - a.length)
      .reduce((text, [key, value]) => text.replaceAll(value, () => `[override of ${key}]`), reason);
  };
  const failed = items.filter(({ status, detail }) => (detail ?? status) === "FAILED");
  const reasons = new Map<Item, string>();
  await Promise.all(
    failed.map(async (item) => {
      const { reason } = item;
      if (reason) reasons.set(item, await remember(cleaned, reason, () => clean(item, reason)));
    }),
  );
  return items.map((item) => (reasons.has(item) ? { ...item, reason: reasons.get(item) } : item));
}
