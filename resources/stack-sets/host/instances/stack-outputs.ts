// `readOutputs`: what each member stack outputs.
import { DescribeStacksCommand } from "@aws-sdk/client-cloudformation";
import { messageOf, type Properties } from "../../../../provider";
import { packLongLists, unpackLongList } from "../../long-lists";
import { inMemberAccount } from "../operations/member-stacks";
import type { Values } from "../operations/parameters";
import { isBroken, type StackInstance } from "../operations/stack-instance";
import { counted, withReasons } from "../operations/wording";
import type { InstancesContext, SavedInstances } from "./state";

/** By account, then by region. */
export type StackOutputs = Record<string, Record<string, Values>>;

export function outputsIn(saved: SavedInstances | undefined): StackOutputs | undefined {
  return unpackLongList((saved?.outputs as Properties | undefined)?.stackOutputs) as StackOutputs | undefined;
}

export function withOutputs(saved: SavedInstances, stackOutputs: StackOutputs | undefined): SavedInstances {
  return saved.inputs.readOutputs
    ? { ...saved, outputs: { ...saved.outputs, ...packLongLists({ stackOutputs }) } }
    : saved;
}

/** Reads the outputs, if they are asked for. A stack that cannot be read keeps those that were known. */
export async function readOutputs(
  { session }: InstancesContext,
  saved: SavedInstances,
  instances: readonly StackInstance[],
  known: StackOutputs | undefined,
): Promise<{ saved: SavedInstances; failure?: string }> {
  if (!saved.inputs.readOutputs) return { saved };
  const outputs: StackOutputs = {};
  const unread: StackInstance[] = [];
  const read = async (instance: StackInstance) => {
    const { account, region, stackId: StackName } = instance;
    if (!StackName) return;
    const values = await inMemberAccount(session, saved.inputs.memberRoleName, StackName, async (client) => {
      const { Stacks: [stack] = [] } = await client.send(new DescribeStacksCommand({ StackName }));
      if (!stack || stack.StackStatus === "DELETE_COMPLETE") throw new Error("The stack no longer exists.");
      return Object.fromEntries(
        (stack.Outputs ?? []).map(({ OutputKey = "", OutputValue = "" }) => [OutputKey, OutputValue]),
      );
    }).catch((error: unknown) => {
      // A create that failed is reported as that.
      if (!isBroken(instance)) unread.push({ ...instance, reason: messageOf(error) });
      return known?.[account]?.[region];
    });
    if (values) (outputs[account] ??= {})[region] = values;
  };
  await Promise.all(instances.map(read));
  const failure = `readOutputs: ${counted(unread.length)} could not be read, and keep any outputs that were known:${withReasons(unread)}`;
  return { saved: withOutputs(saved, outputs), failure: unread.length > 0 ? failure.trimEnd() : undefined };
}
