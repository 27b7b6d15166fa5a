import { DeleteStackSetCommand } from "@aws-sdk/client-cloudformation";
import { ignoring, isAwsError } from "../../../../provider/aws";
import { Submission } from "../operations/submission";
import { counted, named } from "../operations/wording";
import type { SetChange } from "./types";

export async function deleteSet({ remote, live, context }: SetChange): Promise<void> {
  const { set } = remote.api;
  // By its id, so that another set which has taken the name is safe.
  const request = { ...set.ref, StackSetName: live.StackSetId };
  const send = () => set.client.send(new DeleteStackSetCommand(request)).catch(ignoring("StackSetNotFoundException"));
  try {
    await new Submission(set, send).untilAccepted(context);
  } catch (error) {
    if (!isAwsError(error, "StackSetNotEmptyException")) throw error;
    const instances = await set.instances.read();
    throw new Error(
      `Not deleted: it still has ${counted(instances.length)} (${named(instances)}), and those are not this resource's ` +
        `to remove. Delete them where they are declared, or adopt them with a StackInstances first.`,
      { cause: error },
    );
  }
  set.forget();
}
