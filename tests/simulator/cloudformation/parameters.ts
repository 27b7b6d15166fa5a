import { checkValue } from "./constraints";
import { invalid, isTrue, list, required, sized } from "./input";
import { isNoEcho, type Template } from "./template";

export type Values = Record<string, string>;

export interface Parameter {
  ParameterKey: string;
  ParameterValue?: string;
  UsePreviousValue?: string | boolean;
}

/** Checks a request's parameters or overrides against the template. */
export function parameterList(input: any, template: Template): Parameter[] | undefined {
  const parameters = sized("parameters", list<Parameter>(input), 0, 200);
  const unknown = parameters?.map((parameter) => parameter.ParameterKey).filter((key) => !template.parameters.has(key));
  if (unknown?.length) throw invalid(`Parameters: [${unknown.join(", ")}] do not exist in the template`);
  for (const { ParameterKey: key, ParameterValue: value, UsePreviousValue } of parameters ?? []) {
    if (!isTrue(UsePreviousValue)) checkValue(key, required("parameterValue", value), template.parameters.get(key)!);
    else if (value !== undefined) {
      throw invalid(`Invalid input for parameter key ${key}. Cannot specify usePreviousValue as true and a value`);
    }
  }
  return parameters;
}

/** The values that a list sets. A key that asks for a previous value and has none is left out. */
export function valuesOf(parameters: Parameter[], previous: Values): Values {
  return Object.fromEntries(
    parameters
      .map(({ ParameterKey: key, ParameterValue: value }) => [key, value ?? previous[key]])
      .filter(([, value]) => value !== undefined),
  );
}

/** A value for each parameter of the template, and for no other. */
export function withDefaults(template: Template, values: Values): Values {
  const entries = [...template.parameters].map(([key, declared]) => [key, values[key] ?? declared.Default]);
  const missing = entries.filter(([, value]) => value === undefined).map(([key]) => key);
  if (missing.length > 0) throw invalid(`Parameters: [${missing.join(", ")}] must have values`);
  for (const [key, value] of entries) checkValue(key!, value!, template.parameters.get(key!)!);
  return Object.fromEntries(entries);
}

export function describeValues(values: Values, maskedBy?: Template): object[] {
  return Object.entries(values).map(([key, value]) => ({
    ParameterKey: key,
    ParameterValue: maskedBy && isNoEcho(maskedBy, key) ? "****" : value,
    UsePreviousValue: false,
  }));
}
