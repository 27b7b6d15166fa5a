// Why a delete was sent, whether it may go ahead, and whose claims it must respect. The engine says none of that.
import { hasUnknown } from "../../shared/values";
import type { Declared } from "../published";
import { run } from "../run";
import { nameInUrn, typeInUrn } from "./identity";
import type { Claim, Context } from "./lifecycle";

type DeleteContext = Pick<Context<unknown>, "claims" | "replaced" | "replacement" | "replacementPlace">;

/**
 * Throws if the delete must not happen in this run.
 * @param writtenAs The URN in the state that is to be deleted.
 * @returns The URN that the resource has now, and what its lifecycle is told.
 */
export function beginDelete(writtenAs: string): { urn: string; context: DeleteContext } {
  const { resources } = run;
  const own = declarationOf(writtenAs);
  const urn = own?.urn ?? writtenAs;
  const told = (context: DeleteContext) => {
    resources.published.tell({ deleting: writtenAs });
    return { urn, context };
  };
  if (!own) return told({ replaced: false, claims: (type) => declared(type).flatMap(claimsOf) });

  // `destroy --run-program` hands each resource its state and checks none.
  if (own.holds && resources.published.checked.size === 0) {
    return told({ replaced: false, claims: (type) => declared(type).flatMap(claimsInDestroy) });
  }
  const replacement = resources.checkedAt(urn)?.inputs;
  const isOwn = (other: Declared) => (own.urn ? other.urn === own.urn : other.inputs === own.inputs);
  // Deleted before its replacement is made. What the program has yet to resolve may be waiting for this very delete.
  if (!own.hasHadStep) {
    const others = (type: string) => declared(type).filter((other) => !isOwn(other) && !hasUnknown(other.inputs));
    return told({ replaced: true, replacement, claims: (type) => others(type).flatMap(claimsOf) });
  }
  // Under `--continue-on-error` the engine sends this delete however the new half has fared.
  if (!own.isApplied || own.failed) {
    throw new Error(
      "The old one was kept, because its replacement is not finished. A run that finishes the replacement deletes " +
        "it. To go back to it, revert the program and run pulumi up.",
    );
  }
  return told({
    replaced: true,
    replacement,
    replacementPlace: own.holds?.place,
    claims: (type) =>
      declared(type).flatMap((each) => (isOwn(each) ? { ...each, isReplacement: true } : claimsOf(each))),
  });
}

function declared(type: string): Declared[] {
  const all = run.resources.declared(type);
  const [missing] = run.resources.published.missing;
  if (missing === undefined) return all;
  throw new Error(
    `Not deleted: this run's list of what the program declares, ${missing}, is gone or out of the provider's reach. ` +
      `Run pulumi up again, with TMPDIR set to a folder that nothing empties.`,
  );
}

/** The program's resource that this state belongs to, under whichever name it has now. */
function declarationOf(writtenAs: string): Declared | undefined {
  const all = declared(typeInUrn(writtenAs));
  const renamedTo = run.resources.published.renamed.get(writtenAs);
  return (
    all.find(({ urn }) => urn === writtenAs) ??
    all.find(({ urn }) => urn !== undefined && urn === renamedTo) ??
    all.find(({ holds }) => holds?.writtenAs === writtenAs) ??
    all.find(({ urn, name }) => urn === undefined && name === nameInUrn(writtenAs))
  );
}

/** A resource that this run has not brought up to date holds one thing and may declare another. */
function claimsOf(resource: Declared): Claim[] {
  const { name, inputs, failed, isApplied } = resource;
  return isApplied ? [resource] : [...heldBy(resource), { name, inputs, failed }];
}

/**
 * Any resource may be one that the destroy leaves, so each counts until its own delete begins, and the last to hold a
 * thing deletes it. One whose holdings are in doubt would only block the others, unless it is sure to stay.
 */
function claimsInDestroy(resource: Declared): Claim[] {
  return heldBy(resource).filter(({ inputs, failed }) => resource.isProtected || !(failed || hasUnknown(inputs)));
}

function heldBy({ name, holds, failed }: Declared): Claim[] {
  const isHeld = holds && !run.resources.published.deleting.has(holds.writtenAs);
  return isHeld ? [{ name, inputs: holds.inputs, holds, failed }] : [];
}
