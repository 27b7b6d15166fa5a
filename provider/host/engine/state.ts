// The stored format. A change takes a new FORMAT and a tested migration, unless it adds what is safe to lack.
import { partition } from "es-toolkit/array/partition";
import { canonicalJson, type Properties } from "../../shared/values";
import { isHidden, pack, unpack, type Bookkeeping, type Declaration } from "../../shared/protocol";
import { sortedSet } from "../collections";
import { withoutBlanks } from "./blanks";
import type { AnyLifecycle, AnySaved, Place, Saved } from "./lifecycle";
import { markSecrets, outputsWithSecrets } from "./secrets";

const FORMAT = 2;

export interface Stored {
  saved: AnySaved;
  declaration: Declaration;
  place?: Place;
  incomplete?: boolean;
  lastGood?: string;
  owner?: string;
  creator?: string;
  formerSecrets?: string[];
  /** The id that the engine has, where that is a masked one. */
  maskedId?: string;
}

/** The engine cannot store `undefined` or a Date, and would lose the resource over one. */
export function plainJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value, (_, item: unknown) => item ?? undefined)) as Value;
}

/** Parts what the engine sends into the resource's own properties and the class's declaration. */
export function splitInputs(properties: Properties): { inputs: Properties; declaration: Declaration } {
  const { __provider, __orderly, __state, ...inputs } = properties;
  return { inputs, declaration: unpack(__orderly) };
}

export function encodeState(stored: Stored): Properties {
  const { saved, declaration, place, incomplete, lastGood, owner, creator, formerSecrets, maskedId } = stored;
  const outputs = plainJson(saved.outputs);
  const [shadowed, inputs] = part(plainJson(saved.inputs), (name) => Object.hasOwn(outputs, name) || isHidden(name));
  const state: Bookkeeping = {
    format: FORMAT,
    inputs: Object.keys(inputs).sort(),
    shadowed,
    notes: saved.notes,
    place,
    incomplete,
    lastGood,
    owner,
    creator,
    formerSecrets,
  };
  const { importId, ...lasting } = declaration;
  if (maskedId !== undefined) state.id = saved.id;
  if (maskedId !== undefined || formerSecrets) {
    lasting.secretOutputs = sortedSet([...(lasting.secretOutputs ?? []), "__state"]);
  }
  const properties = { ...outputs, ...inputs, __orderly: pack(lasting), __state: canonicalJson(plainJson(state)) };
  const repeating = outputsWithSecrets(saved.inputs, outputs, declaration.secrets, place?.account);
  return markSecrets(properties, { ...lasting, secretOutputs: [...(lasting.secretOutputs ?? []), ...repeating] });
}

/** Returns `undefined` for properties that this core did not write. */
export function decodeState(lifecycle: AnyLifecycle, id: string, properties: Properties): Stored | undefined {
  if (!properties.__state) return undefined;
  const state = JSON.parse(properties.__state as string) as Bookkeeping;
  if (state.format > FORMAT) {
    throw new Error(
      `Its state was written by a newer pulumi-aws-orderly (format ${state.format}; this one reads up to ` +
        `${FORMAT}). Upgrade the package, then run again.`,
    );
  }
  const { inputs: all, declaration } = splitInputs(properties);
  const [inputs, outputs] = part(all, (name) => state.inputs.includes(name));
  const saved = { id: state.id ?? id, inputs: { ...inputs, ...state.shadowed }, outputs, notes: state.notes };
  return {
    saved: state.format < FORMAT ? migrate(lifecycle, saved, state) : saved,
    declaration,
    place: state.place,
    incomplete: state.incomplete,
    lastGood: state.lastGood,
    owner: state.owner,
    // Format 1 marked what it made with the owner.
    creator: state.creator ?? state.owner,
    formerSecrets: state.formerSecrets,
    maskedId: state.id === undefined ? undefined : id,
  };
}

function migrate(
  lifecycle: AnyLifecycle,
  saved: Saved<Properties, Properties, unknown>,
  { format, incomplete = false }: Bookkeeping,
): AnySaved {
  const migrated = lifecycle.migrate?.(saved, { format, incomplete }) ?? saved;
  // Format 1 kept empty strings, which would now show as a change.
  return { ...migrated, inputs: withoutBlanks(lifecycle.fields, migrated.inputs) };
}

/** The properties whose names pass the test, and the rest. */
function part(properties: Properties, test: (name: string) => boolean): [Properties, Properties] {
  const [passing, rest] = partition(Object.entries(properties), ([name]) => test(name));
  return [Object.fromEntries(passing), Object.fromEntries(rest)];
}

/** The inputs whose change calls for no work. */
export function stateOnlyFields({ stateOnly = [], connection }: AnyLifecycle): string[] {
  return ["operationPreferences", ...stateOnly, ...(connection?.fields ?? [])];
}
