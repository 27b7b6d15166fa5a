// What the program's other resources declare on the same set, which no removal may touch.
import { z } from "zod";
import { hasUnknown, type BaseContext, type Claim, type Properties, type Task } from "../../../../provider";
import { claimsHere, perConnection, type Aws } from "../../../../provider/aws";
import { EVERYTHING, isPlain, overlap, shareRegion, type Selection } from "../operations/rectangles";
import { SET_TYPE, wave } from "../schema";
import { withFileOf } from "./account-file";
import type { Declared } from "./removal-plan";
import { ACCOUNT_FIELDS, allFields, nameOfSet, REGION_FIELDS, regionsOf, selectionsOf, TARGET_FIELDS } from "./schema";
import type { Home, Inputs, TargetInputs } from "./schema";
import type { InstanceClass } from "./state";

const HOME_REGION_FIELDS = { StackSetInstance: "__region", StackInstances: "region" };

type ClaimsContext = BaseContext & Task & { session: Aws };

const targetInputs = z.object(
  Object.fromEntries(TARGET_FIELDS.map((field) => [field, allFields[field]])),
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
  return targets && settled(aws).selections.getOrInsertComputed(targets, () => selectionsOf(targets, aws));
}

async function isHere(
  claim: Claim,
  context: ClaimsContext,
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

/**
 * What the program declares on the same set, near some targets that are to be removed.
 * @param replacement The resource's own new inputs. Under `deleteBeforeReplace` they are not among the claims.
 */
export async function declaredBeside(
  context: ClaimsContext,
  { className }: InstanceClass,
  own: Inputs,
  leaving: readonly Selection[],
  replacement: Properties | undefined,
): Promise<Declared[]> {
  const declared: Declared[] = [];
  const setName = nameOfSet(own.stackSetName);
  for (const [type, regionField] of Object.entries(HOME_REGION_FIELDS)) {
    const claims = context.claims(`orderly:${type}`).filter(({ isReplacement }) => !isReplacement);
    const newHalf: Claim[] = replacement && type === className ? [{ name: context.name, inputs: replacement }] : [];
    for (const claim of [...newHalf, ...claims]) {
      const { stackSetName, callAs = "SELF" } = claim.inputs;
      const isNamed = typeof stackSetName === "string" && !hasUnknown(stackSetName);
      if (isNamed && nameOfSet(stackSetName) !== setName) continue;

      const known = declaredBy(claim, context.session);
      const selections = (known ?? widestSelections(claim, leaving, context.session))
        .flatMap((selection) => withFileOf(claim.name, setName, selection))
        .filter((selection) => leaving.some((left) => bearsOn(left, selection)));
      if (selections.length === 0) continue;
      // A service-managed set is one and the same to the management account and its delegates.
      const anyAccount = callAs !== "SELF" || own.callAs !== "SELF";
      const here = await isHere(claim, context, { regionField, anyAccount });
      if (here === false) continue;
      // The core lets no old half be deleted while its new half has failed.
      const standing = newHalf.includes(claim) || (claim.holds && !claim.failed) ? "held" : "declared";
      for (const selection of selections) {
        const isKnown = here && isNamed && known && selection.url === undefined;
        declared.push({ name: claim.name, selection, standing: isKnown ? standing : "unknown" });
      }
    }
  }
  return declared;
}

const setInputs = z.object({
  rollout: z.array(wave).default([]).catch([]),
  allowDataLoss: z.array(z.string()).optional().catch(undefined),
});

/** What instances take from their set, if the program declares it. A set whose name is not known yet may be theirs. */
export function inheritedFromSet(context: BaseContext, { stackSetName, __set }: Inputs) {
  const sets = context
    .claims(SET_TYPE)
    .filter(({ name, inputs }) =>
      __set === undefined
        ? [nameOfSet(stackSetName), undefined].includes(inputs.name as string) || hasUnknown(inputs.name)
        : name === __set,
    );
  const set = sets.find(({ inputs }) => __set !== undefined || inputs.name === nameOfSet(stackSetName));
  return { isSetDeclared: sets.length > 0, ...setInputs.parse(set?.inputs ?? {}) };
}
