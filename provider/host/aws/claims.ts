import { hasUnknown, UNKNOWN } from "../../shared/values";
import type { Claim } from "../engine/lifecycle";
import type { Task } from "../schedule/task";
import { connect, defaultRegion, type Aws } from "./connection";
import { connectionSettings } from "./settings";

/**
 * Whether a claim is on the session's account and region; `undefined` if that cannot be known yet.
 * @param anyAccount For something that several accounts can reach.
 */
export async function claimsHere(
  { inputs }: Claim,
  context: Task & { session: Aws },
  { regionField = "region", anyAccount = false } = {},
): Promise<boolean | undefined> {
  const { session } = context;
  const settings = hasUnknown(inputs.__aws) ? undefined : connectionSettings.safeParse(inputs.__aws).data;
  const region = inputs[regionField] ?? (settings ? await defaultRegion(settings) : UNKNOWN);
  if (region !== UNKNOWN && region !== session.region) return false;
  if (!settings) return undefined;
  if (!anyAccount && (await connect(settings, session.region, context)).account !== session.account) return false;
  return region === UNKNOWN ? undefined : true;
}
