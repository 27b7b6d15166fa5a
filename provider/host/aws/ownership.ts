// What the ownership tag says of the things that a create finds.
import { listed } from "../collections";
import { run } from "../run";
import type { BaseContext } from "../engine/lifecycle";

export class NameTaken extends Error {
  constructor(kind: string, name: string) {
    super(
      `A ${kind} named "${name}" already exists, and this resource did not make it. Choose another name, ` +
        `adopt it with the option import: "${name}" or, if the resource was renamed, give its old name in aliases.`,
    );
  }
}

/**
 * Runs a create, and meanwhile names what this resource made under other generated names: a killed create's leftover,
 * if the inputs have changed since. It is never taken over or deleted, because it cannot be told from what
 * `retainOnDelete` kept, or from what `--replace` is replacing.
 * @param findOwn The names of those that carry this resource's ownership tag.
 */
export async function warningOfStrays<Result>(
  context: BaseContext,
  name: string,
  findOwn: () => Promise<string[]>,
  create: () => Promise<Result>,
): Promise<Result> {
  if (!context.nameGenerated) return create();
  // A search that only informs must not fail the create.
  const search = findOwn().catch((): string[] => []);
  try {
    return await create();
  } finally {
    const strays = (await search).filter(
      (other) => other !== name && other !== run.resources.former(context.urn)?.inputs?.name,
    );
    if (strays.length > 0) {
      context.warn(
        `This resource also made ${listed(strays)}. If that is not being replaced and was not retained on purpose, ` +
          `a killed run left it behind: check that nothing uses it, and delete it.`,
      );
    }
  }
}
