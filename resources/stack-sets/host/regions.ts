// The regions that stacks are deployed to, in any input that names one.
import { z } from "zod";
import { listed, type BaseContext, type Preferences } from "../../../provider";
import { regionOrderOf } from "./operations/preferences";

/** Only the form is checked, so a region that AWS opens tomorrow passes. */
const REGION = /^[a-z]{2,4}(-[a-z]+)?-(central|(north|south)?(east|west)|north|south)-[1-9]\d?$/;

/** Why a text cannot be a region's name, if it cannot. */
function misspelling(text: string): string | undefined {
  if (REGION.test(text)) return undefined;
  const meant = text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")
    .replace(/-?(\d+)[a-z]?$/, "-$1");
  const wayOut = REGION.test(meant) ? `Write "${meant}"` : 'A region\'s name looks like "eu-west-1"';
  return `is ${JSON.stringify(text)}, which is no region. ${wayOut}`;
}

export const stackRegion = z.string().superRefine((text, context) => {
  const reason = misspelling(text);
  if (reason) context.addIssue(reason);
});

/**
 * Warns of the regions in `regionOrders` that have no stacks to order.
 * @param deployed Every region that the order could apply to.
 */
export function checkRegionOrder(
  context: Pick<BaseContext, "warn">,
  preferences: Preferences,
  deployed: readonly string[],
): void {
  const unused = regionOrderOf(preferences).filter((region) => !deployed.includes(region));
  if (unused.length === 0) return;
  context.warn(
    `operationPreferences.regionOrders: no stack is declared in ${listed(unused)}, so naming it has no effect. ` +
      `The regions with stacks are ${listed(deployed, 20)}.`,
  );
}
