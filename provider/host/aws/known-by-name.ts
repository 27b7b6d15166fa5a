import { UNKNOWN, type Properties } from "../../shared/values";
import { typeInUrn } from "../engine/identity";
import type { AnyLifecycle, Claim, Saved } from "../engine/lifecycle";
import { claimsHere } from "./claims";
import type { Aws } from "./connection";

/** Adds the rules for a resource whose `name` is unique in its account and region. */
export function knownByName(lifecycle: AnyLifecycle): AnyLifecycle {
  return {
    ...lifecycle,
    idFields: ["name", "namePrefix"],
    replaceOn: ["name", ...(lifecycle.replaceOn ?? [])],
    async defaults(inputs, context) {
      const imported = context.importId?.split(",")[0];
      if (imported !== undefined && inputs.name !== undefined && inputs.name !== imported) {
        context.refuse("name", `differs from the import id "${imported}"; make them agree, or leave the name out`);
      }
      return { name: imported, ...(await lifecycle.defaults?.(inputs, context)) };
    },
    async diff(saved, inputs, context) {
      const extra = (await lifecycle.diff?.(saved, inputs, context)) ?? {};
      const certain = (field: string) =>
        [...(lifecycle.replaceOn ?? []), ...context.forced].includes(field) && context.isKnown(field);
      const causes = [...context.changed.filter(certain), ...(extra.replace ?? [])];
      const sameName =
        !context.nameGenerated && !context.changed.includes("name") && !context.changed.includes("region");
      if (causes.length > 0 && sameName && !context.deleteBeforeReplace) {
        throw new Error(
          `Changing ${causes.join(", ")} replaces it, and the old and the new cannot share a name. It was left as ` +
            `it is. Give it another name, or set the option deleteBeforeReplace: true.`,
        );
      }
      return extra;
    },
    async delete(saved: Saved<Properties, object, unknown>, context) {
      const named = ({ inputs }: Claim) => inputs.name === saved.inputs.name || inputs.name === UNKNOWN;
      for (const claim of context.claims(typeInUrn(context.urn)).filter(named)) {
        const here = await claimsHere(claim, context as typeof context & { session: Aws });
        if (here === false) continue;
        if (here === undefined || claim.inputs.name === UNKNOWN) {
          throw new Error(
            `Not deleted: "${claim.name}" may declare the same name, which is not known yet. Run pulumi up again.`,
          );
        }
        if (claim.failed) {
          throw new Error(
            `Not deleted: "${claim.name}" declares the same name, and has failed. If that is this resource renamed, ` +
              `give it the old name in aliases.`,
          );
        }
        return context.warn(
          `Kept, because "${claim.name}" still declares it. To replace it under the same name, set the option deleteBeforeReplace: true.`,
        );
      }
      return lifecycle.delete(saved, context);
    },
  };
}
