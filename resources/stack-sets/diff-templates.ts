import type * as Diff from "./host/template/diff";
import type * as Read from "./host/template/read";
import type { TargetStack, TemplateDiff, TemplateVersion } from "./template-diff";

/**
 * Works out what a change of template or parameters does to a stack's resources, without calling AWS.
 *
 * @param before The deployed template, as text or with its parameters.
 * @param stacks The stacks that get the change. Default: one, in an account and a region that are not known.
 * @throws If either template is one that CloudFormation is sure to refuse, such as one with a syntax error.
 * @example
 * ```ts
 * const { changes } = diffTemplates(deployed, edited, [{ account: "111111111111", region: "eu-west-1" }]);
 * const losses = changes.filter((change) => change.losesData !== "no");
 * ```
 */
export function diffTemplates(
  before: string | TemplateVersion,
  after: string | TemplateVersion,
  stacks: readonly TargetStack[] = [{}],
): TemplateDiff {
  // Loaded here, so that a program that never calls this does not pay for the parser and the table of types.
  /* eslint-disable @typescript-eslint/no-require-imports */
  const { diffStacks } = require("./host/template/diff") as typeof Diff;
  const { readTemplate } = require("./host/template/read") as typeof Read;
  /* eslint-enable @typescript-eslint/no-require-imports */

  const checked = (name: string, given: string | TemplateVersion): Diff.Definition => {
    const version: Partial<TemplateVersion> = typeof given === "string" ? { templateBody: given } : { ...given };
    const { templateBody: body, parameters } = version;
    if (body === undefined) {
      throw new Error(`diffTemplates: ${name}: must be a template's text, or { templateBody, parameters }.`);
    }
    const templateBody = typeof body === "string" ? body : JSON.stringify(body);
    const { fault } = readTemplate(templateBody);
    if (fault) throw new Error(`diffTemplates: ${name}: ${fault}.`);
    return { templateBody, parameters };
  };
  return diffStacks(checked("before", before), checked("after", after), stacks);
}
