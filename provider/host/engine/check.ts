import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { hasUnknown, UNKNOWN, type Properties } from "../../shared/values";
import type { Declaration } from "../../shared/protocol";
import type { Call } from "./call";
import { withoutBlanks } from "./blanks";
import { run } from "../run";
import { duration } from "../schedule/duration";
import { nameSuffix } from "./identity";
import type { AnyLifecycle, CheckContext } from "./lifecycle";
import { anyPreferences } from "../schedule/preferences";
import { noteParallel } from "../schedule/slots";
import { withDerivedSecrets } from "./secrets";
import { noteStableOutputs } from "./stable-outputs";
import { plainJson, stateOnlyFields } from "./state";
import { parseFields } from "./validation";

const optionFields = {
  customTimeouts: z.record(z.string(), duration),
  "orderly:operationPreferences": anyPreferences.optional(),
};

export interface Checked {
  inputs: Properties;
  declaration: Declaration;
  /** Each names a field and what is wrong with it. */
  refusals: string[];
}

/**
 * Validates and completes a resource's inputs.
 * @param lookupId The id given to `get`, which declares nothing and so needs no input.
 */
export async function checkInputs(
  lifecycle: AnyLifecycle,
  call: Call,
  previous?: Properties,
  lookupId?: string,
): Promise<Checked> {
  const { parallel, isPreview = false, claimsFile, stableOutputs, ...declaration } = call.declaration;
  const { resources } = run;
  noteParallel(parallel);
  run.isPreview ||= isPreview;
  if (claimsFile) resources.published.expectFile(claimsFile);
  if (resources.former(declaration.urn)) delete declaration.importId;

  const given = withoutBlanks(lifecycle.fields, plainJson(call.inputs));
  if (lifecycle.generateName && given.name === undefined) declaration.nameGenerated = true;
  const parsed = parseFields(lifecycle.fields, given);
  const { known } = parsed;
  const options = {
    customTimeouts: declaration.timeouts,
    "orderly:operationPreferences": declaration.inheritedPreferences.at(-1),
  };
  const failures = [...parsed.failures, ...parseFields(optionFields, options).failures].filter(
    ({ property }) => lookupId === undefined || !(property in lifecycle.fields) || property in given,
  );
  const warnings: string[] = [];
  const context: CheckContext<Properties> = {
    ...call.task(),
    warn: (message) => void warnings.push(message),
    nameGenerated: declaration.nameGenerated ?? false,
    connect: (inputs) => call.connectToRead({ ...given, ...inputs }),
    previous,
    replaced: previous ? undefined : resources.former(declaration.urn)?.inputs,
    importId: lookupId ?? declaration.importId,
    isSet: (field) => given[field] !== undefined,
    isKnown: (field) => !hasUnknown(given[field]),
    refuse: (property, reason) => void failures.push({ property, reason }),
  };
  if (context.importId !== undefined && !lifecycle.adopt) context.refuse("import", "is not supported by this resource");

  if (failures.length === 0) {
    const named = generatedName(lifecycle, declaration, given, known, context);
    Object.assign(known, named, plainJson((await lifecycle.defaults?.(known, context)) ?? {}));
  }
  const inputs = { ...given, ...known };
  if (lookupId === undefined) {
    if (failures.length === 0) await lifecycle.check?.(withoutUnknown(known), context);
    resources.noteChecked(declaration.urn, inputs);
    noteStableOutputs(call.declaration);
  }
  // Inputs that have not changed drew their warnings when they were deployed.
  if (!isDeepStrictEqual(plainJson(inputs), previous)) for (const warning of warnings) call.row.warn(warning);
  const refusals = failures.map(({ property, reason }) => `${property}: ${reason}`);
  return { inputs, declaration: withDerivedSecrets(declaration, given, inputs), refusals };
}

function generatedName(
  lifecycle: AnyLifecycle,
  declaration: Declaration,
  given: Properties,
  known: Properties,
  context: CheckContext<Properties>,
): { name?: unknown } {
  if (!lifecycle.generateName || !declaration.nameGenerated) return {};
  // Another provider may have chosen the name without recording it among the inputs. Then only state has it.
  if (context.previous) return { name: context.previous.name };
  const incidental = stateOnlyFields(lifecycle);
  const defining = Object.fromEntries(
    Object.entries({ ...given, ...known }).filter(([field]) => !incidental.includes(field)),
  );
  if (hasUnknown(defining)) return { name: UNKNOWN };
  return { name: lifecycle.generateName(context.name, nameSuffix(declaration, defining), known) };
}

export function withoutUnknown(inputs: Properties): Properties {
  return Object.fromEntries(Object.entries(inputs).filter(([, value]) => value !== UNKNOWN));
}
