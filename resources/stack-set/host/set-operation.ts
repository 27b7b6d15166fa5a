import { UpdateStackSetCommand, type UpdateStackSetInput } from "@aws-sdk/client-cloudformation";
import type { Preferences } from "../../../provider/host/preferences";
import { sortedSet } from "../../../provider/host/collections";
import type { StackSetApi } from "../../cloudformation/host/api";
import { isInoperable, type Cell } from "../../cloudformation/host/cells";
import type { Deployer } from "../../cloudformation/host/deployer";
import { noteNewDefinition } from "../../cloudformation/host/halted-rollout";
import { targetsFor } from "../../cloudformation/host/instance-operation";
import { Operation } from "../../cloudformation/host/operation";
import { productOf, type Selection } from "../../cloudformation/host/planner";
import { toSdk } from "../../cloudformation/host/preferences";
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
  reach: { all: readonly Cell[] } | { only: Selection },
): Promise<void> {
  const targets = "only" in reach ? productOf(reach.only) : reach.all.filter((cell) => !isInoperable(cell));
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
