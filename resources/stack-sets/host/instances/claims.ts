// What the program's other resources declare on the same set, which no removal may touch.
import { z } from "zod";
import { hasUnknown, remember, type BaseContext, type Claim, type Properties } from "../../../../provider";
import { claimsHere, perConnection, type Aws } from "../../../../provider/aws";
import { EVERYTHING, isPlain, overlap, shareRegion, type Selection } from "../operations/rectangles";
import { SET_TYPE } from "../schema";
import { fileAsKnownTo } from "./known-files";
import { ACCOUNT_FIELDS, allFields, nameOfSet, REGION_FIELDS, regionsOf, selectionsOf } from "./schema";
import type { Home, Inputs, TargetInputs } from "./schema";
import { fileKey, withFile, type InstancesContext } from "./state";

const HOME_REGION_FIELDS = { "orderly:StackSetInstance": "__region", "orderly:StackInstances": "region" };

export interface Claimed {
  kept: Selection[];
  /** The most that resources might cover whose inputs are unknown, or whose create has left nothing in state. */
  uncertain: { name: string; selection: Selection }[];
}

const targetInputs = z.object(
  Object.fromEntries([...ACCOUNT_FIELDS, ...REGION_FIELDS].map((field) => [field, allFields[field]])),
) as z.ZodType as z.ZodType<TargetInputs>;

const parsed = new WeakMap<Properties, TargetInputs>();

/** A claim fills in as the program runs, so only a complete one is remembered. */
function targetsOf({ inputs }: Claim): TargetInputs | undefined {
  if (parsed.has(inputs)) return parsed.get(inputs);
  const targets = targetInputs.safeParse(inputs).data;
  if (!targets || hasUnknown(targets)) return undefined;
  parsed.set(inputs, targets);
  return targets;
}

/** Every delete looks at every claim, so what is settled about one is worked out once. */
const settled = perConnection(() => ({
  selections: new WeakMap<TargetInputs, Selection[]>(),
  inThisAccount: new WeakMap<Properties, boolean | undefined>(),
  inAnyAccount: new WeakMap<Properties, boolean | undefined>(),
}));

function declaredBy(claim: Claim, aws: Aws): Selection[] | undefined {
  const targets = targetsOf(claim);
  return targets && remember(settled(aws).selections, targets, () => selectionsOf(targets, aws));
}

async function isHere(
  claim: Claim,
  context: InstancesContext,
  options: { regionField: string; anyAccount: boolean },
): Promise<boolean | undefined> {
  const answers = settled(context.session)[options.anyAccount ? "inAnyAccount" : "inThisAccount"];
  const here = answers.get(claim.inputs) ?? (await claimsHere(claim, context, options));
  answers.set(claim.inputs, here);
  return here;
}

/** With OUs, a claim on other accounts matters too: it keeps its OU a target. */
function bearsOn(left: Selection, claimed: Selection): boolean {
  return isPlain(left) && isPlain(claimed) ? overlap(left, claimed) : shareRegion(left, claimed);
}

function widestSelections(claim: Claim, leaving: readonly Selection[], home: Home): Selection[] {
  const regionsKnown = !hasUnknown(REGION_FIELDS.map((field) => claim.inputs[field]));
  const regionInputs = targetInputs.safeParse({
    ...claim.inputs,
    ...Object.fromEntries(ACCOUNT_FIELDS.map((field) => [field, undefined])),
  });
  const regions =
    regionsKnown && regionInputs.data ? regionsOf(regionInputs.data, home) : leaving.flatMap(({ regions }) => regions);
  return [{ ...EVERYTHING, regions }];
}

/** @param ownSet The name in the program of this resource's StackSet, if the program still declares the resource. */
export async function claimedBeside(
  context: InstancesContext,
  own: Inputs,
  leaving: readonly Selection[],
  ownSet?: string,
): Promise<Claimed> {
  const claimed: Claimed = { kept: [], uncertain: [] };
  const setName = nameOfSet(own.stackSetName);
  for (const [type, regionField] of Object.entries(HOME_REGION_FIELDS)) {
    for (const claim of context.claims(type)) {
      const { stackSetName, callAs = "SELF", __set } = claim.inputs;
      const isNamed = typeof stackSetName === "string" && !hasUnknown(stackSetName);
      if (isNamed ? nameOfSet(stackSetName) !== setName : ownSet && __set && __set !== ownSet) continue;

      const declared = declaredBy(claim, context.session);
      const selections = (declared ?? widestSelections(claim, leaving, context.session))
        .flatMap((selection) =>
          withFile(
            selection,
            selection.url === undefined ? [] : fileAsKnownTo(claim.name, setName, fileKey(selection)),
          ),
        )
        .filter((selection) => leaving.some((left) => bearsOn(left, selection)));
      if (selections.length === 0) continue;
      // A service-managed set is one and the same to the management account and its delegates.
      const anyAccount = callAs !== "SELF" || own.callAs !== "SELF";
      const here = await isHere(claim, context, { regionField, anyAccount });
      if (here === false) continue;
      for (const selection of selections) {
        if (here && isNamed && declared && selection.url === undefined && !claim.failed) claimed.kept.push(selection);
        else claimed.uncertain.push({ name: claim.name, selection });
      }
    }
  }
  return claimed;
}

/** Those of the named resources whose claims have not resolved. */
export function stillUnknown(context: BaseContext, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const claims = Object.keys(HOME_REGION_FIELDS).flatMap((type) => context.claims(type));
  return claims.filter((claim) => names.includes(claim.name) && !targetsOf(claim)).map(({ name }) => name);
}

/** Whether the program gives this set a staged rollout. A set whose name is not known yet may be this one. */
export function isStaged(context: InstancesContext, { stackSetName, __set }: Inputs): boolean {
  return context.claims(SET_TYPE).some(({ name, inputs }) => {
    const isIt =
      __set === undefined
        ? [nameOfSet(stackSetName), undefined].includes(inputs.name as string) || hasUnknown(inputs.name)
        : name === __set;
    return isIt && inputs.rollout !== undefined && !(Array.isArray(inputs.rollout) && inputs.rollout.length === 0);
  });
}
