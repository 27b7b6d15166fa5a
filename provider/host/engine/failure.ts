// How a failed call is put to the user.
import type { Declaration } from "../../shared/protocol";
import { nameInUrn, typeInUrn } from "./identity";
import { displayable } from "./log";
import { messageOf } from "../schedule/cut-short";

export function errorFor({ urn }: Declaration, cause: unknown): Error {
  const error = new Error(displayable(`${typeInUrn(urn).split(":").at(-1)} "${nameInUrn(urn)}": ${messageOf(cause)}`));
  return unprinted(error);
}

const UNPRINTED = "[reported by the engine]";
let filtering = false;

/** The host prints a thrown error and its stack beside the engine's own report of it. This drops that copy. */
function unprinted(error: Error): Error {
  if (!filtering) {
    filtering = true;
    const print = console.error.bind(console);
    console.error = (...parts: unknown[]) => {
      if (typeof parts[0] !== "string" || !parts[0].startsWith(UNPRINTED)) print(...parts);
    };
  }
  return Object.assign(error, { toString: () => UNPRINTED });
}
