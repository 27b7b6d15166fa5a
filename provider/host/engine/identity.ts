import { hash } from "node:crypto";
import { canonicalJson, type Properties } from "../../shared/values";
import { typeToken, type Declaration } from "../../shared/protocol";
import { backendIdentity } from "./backend";

// A URN is urn:pulumi:<stack>::<project>::<parent types$type>::<name>, and only the name may hold "::".
export function nameInUrn(urn: string): string {
  return urn.split("::").slice(3).join("::");
}

/** The `"<module>:<Class>"` of a dynamic resource. */
export function typeInUrn(urn: string): string {
  return urn.split("::")[2]?.split("$").at(-1)?.replace(typeToken(""), "") ?? "";
}

/** A hex digest that does not depend on the order of keys. */
export function digest(value: unknown, length = 32): string {
  return hash("sha256", canonicalJson(value)).slice(0, length);
}

export function ownersOf({ organization, urn }: Declaration): Record<"owner" | "creator" | "stackOwner", string> {
  const owner = digest([organization, urn]);
  const stackOwner = digest([organization, urn.split("::", 2)], 12);
  return { owner, creator: digest([owner, backendIdentity()]), stackOwner };
}

/** Inputs that hold a secret are left out, so that the name gives no way to test guesses at one. */
export function nameSuffix({ organization, urn, secrets }: Declaration, inputs: Properties): string {
  const open = Object.entries(inputs).filter(([field]) => !secrets.some(([secretField]) => secretField === field));
  return digest([backendIdentity(), organization, urn, Object.fromEntries(open)], 10);
}
