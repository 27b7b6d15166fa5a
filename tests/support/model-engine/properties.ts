// Property maps as the engine holds them: JSON, with secrets in the wrapper that they have on the wire.
import { Struct } from "google-protobuf/google/protobuf/struct_pb";

export type Properties = Record<string, any>;

export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const SIGNATURE = "4dabf18193072939515e22adb298388d";
const SECRET = "1b47061264138c4ac30d75fd1eb44270";

const isSecret = (value: any) => value?.[SIGNATURE] === SECRET;
const isContainer = (value: any) => typeof value === "object" && value !== null && !isSecret(value);
const isMap = (value: any) => isContainer(value) && !Array.isArray(value);
const holdsSecret = (value: any) => isSecret(value) || (isContainer(value) && Object.values(value).some(holdsSecret));

export const asSecret = (value: unknown) => (isSecret(value) ? value : { [SIGNATURE]: SECRET, value });
export const toStruct = (properties: Properties) => Struct.fromJavaScript(properties);

/** A copy with each secret replaced; by default, with its plain value. */
export function reveal(value: any, show = (plain: unknown) => plain): any {
  if (isSecret(value)) return show(reveal(value.value));
  if (Array.isArray(value)) return value.map((item) => reveal(item, show));
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, reveal(item, show)]));
}

/** A provider's answer as it arrives. Like the host, throws on anything but JSON. Secrets of `like` stay secret. */
export function received(answer: Properties, like: Properties): Properties {
  return markSecrets(toStruct(answer).toJavaScript(), like);
}

function markSecrets(properties: Properties, like: Properties): Properties {
  for (const [key, model] of Object.entries(like)) {
    if (!Object.hasOwn(properties, key)) continue;
    if (isMap(properties[key]) && isMap(model)) markSecrets(properties[key], model);
    else if (holdsSecret(model)) properties[key] = asSecret(properties[key]);
  }
  return properties;
}

/** The inputs, with the old value at each `ignoreChanges` path. */
export function ignoringChanges(inputs: Properties, old: Properties, paths: string[]): Properties {
  const result = JSON.parse(JSON.stringify(inputs));
  for (const path of paths) {
    const keys = path.match(/"(?:[^"\\]|\\.)*"|[^.[\]]+/g) ?? [];
    reset(result, old, keys);
  }
  return result;
}

function reset(target: any, source: any, [first, ...rest]: string[]): void {
  if (isSecret(target)) target = target.value;
  if (isSecret(source)) source = source.value;
  if (!isContainer(target)) return;
  const named = first.startsWith('"') ? JSON.parse(first) : first;
  for (const key of first === "*" ? Object.keys({ ...target, ...source }) : [named]) {
    if (rest.length > 0) reset(target[key], source?.[key], rest);
    else if (source?.[key] !== undefined) target[key] = source[key];
    else if (!Array.isArray(target)) delete target[key];
  }
}
