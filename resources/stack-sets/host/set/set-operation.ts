import { UpdateStackSetCommand, type UpdateStackSetInput } from "@aws-sdk/client-cloudformation";
import { sortedSet, type Preferences } from "../../../../provider";
import type { StackSetApi } from "../operations/api";
import { isInoperable, type StackInstance } from "../operations/stack-instance";
import type { Deployer } from "../operations/deployer";
import { noteNewDefinition } from "../operations/halted-rollout";
import { targetsFor } from "../operations/instance-operation";
import { Operation } from "../operations/operation";
import { productOf, type Selection } from "../operations/rectangles";
import { toSdk } from "../operations/preferences";
import type { SetContext } from "./state";

export type SetUpdate = Partial<UpdateStackSetInput>;

export interface Updater {
  context: SetContext;
  api: StackSetApi;
  deployer: Deployer;
}

/** @param reach Every instance of the set, or the only ones to deploy to. */
export async function updateStackSet(
  { context, api, deployer }: Updater,
  update: SetUpdate,
  preferences: Preferences,
  reach: { all: readonly StackInstance[] } | { only: Selection },
): Promise<void> {
  const targets = "only" in reach ? productOf(reach.only) : reach.all.filter((instance) => !isInoperable(instance));
  const OperationId = deployer.newOperationId();
  const request = {
    ...api.ref,
    ...update,
    ...("only" in reach && (await targetsFor(api, reach.only))),
    OperationId,
    OperationPreferences: toSdk(
      preferences,
      "only" in reach ? reach.only.regions : sortedSet(reach.all.map(({ region }) => region)),
    ),
  };
  const send = () => api.client.send(new UpdateStackSetCommand(request));
  const operation = new Operation(api, {
    id: OperationId,
    doing: "updating",
    send,
    total: targets.length || undefined,
  });
  await operation.untilAccepted(context);
  noteNewDefinition(api);
  deployer.operationIds.add(OperationId);
  const outcome = await operation.untilEnded(context);
  await deployer.conclude({ verb: "update", preferences }, { outcome, reached: targets });
}
