// Makes a set, and tells the ones that this resource made from anyone else's.
// A set carries no owner tag, since a tag spreads to every stack and changing it starts a rollout. It counts as
// unfinished if this resource's name or request token made it, and nothing but a create has used it.
import { CreateStackSetCommand } from "@aws-sdk/client-cloudformation";
import { digest, type OwnThing, type Ownership } from "../../../../provider";
import { declaredTags, ignoring, isAwsError } from "../../../../provider/aws";
import { StackSetApi } from "../operations/api";
import { noteNewSet } from "../operations/earlier-operations";
import { hasMark } from "../operations/operation-ids";
import { parameterList } from "../operations/parameters";
import { readBack, tagList } from "./definition";
import { autoDeploymentToSdk } from "./fields";
import { withTemplateUploaded } from "./template-source";
import type { SetChange, SetTypes } from "./types";

/** How many sets of this name one resource can have made and deleted while AWS still remembers their tokens. */
const MAX_TOKENS = 100;

export async function create(change: SetChange): Promise<void> {
  const isNew = await sendCreate(change);
  if (!isNew) return;
  noteNewSet(change.remote.api.set);
  change.notes = { ...readBack(change.inputs, change.live), rolledOut: [] };
  change.markApplied();
}

/** Ends with a set that this resource's token made, and says whether it has these inputs. Throws if it is another's. */
async function sendCreate({ remote, inputs, context }: SetChange): Promise<boolean> {
  const { set } = remote.api;
  const tags = tagList(declaredTags(inputs));
  const parameters = parameterList(inputs.parameters ?? {});
  const request = await withTemplateUploaded(set.aws, inputs.templateBucket, {
    ...set.ref,
    TemplateBody: inputs.templateBody,
    TemplateURL: inputs.templateUrl,
    Parameters: parameters.length > 0 ? parameters : undefined,
    Tags: tags.length > 0 ? tags : undefined,
    Capabilities: inputs.capabilities,
    Description: inputs.description,
    PermissionModel: inputs.permissionModel,
    AdministrationRoleARN: inputs.administrationRoleArn,
    ExecutionRoleName: inputs.executionRoleName,
    ExecutionRoleTemplateBody: inputs.executionRoleTemplateBody,
    AutoDeployment: inputs.autoDeployment && autoDeploymentToSdk(inputs.autoDeployment, false),
    ManagedExecution: { Active: inputs.managedExecution?.active ?? true },
  });
  for (let attempt = 0; attempt < MAX_TOKENS; attempt++) {
    const ClientRequestToken = digest([context.creator, set.name, attempt]);
    const reply = await remote.write(() =>
      set.client
        .send(new CreateStackSetCommand({ ...request, ClientRequestToken }))
        .catch(ignoring("CreatedButModifiedException")),
    );
    const live = await set.describe().catch((error: unknown) => {
      remote.see(reply && { StackSetId: reply.StackSetId });
      throw error;
    });
    // With no such set, the token was answered from one that has since been deleted.
    if (!live || (reply && live.StackSetId !== reply.StackSetId)) continue;
    remote.see(live);
    return reply !== undefined;
  }
  throw new Error(`AWS keeps answering with deleted sets named "${set.name}". Choose another name.`);
}

const isUnused = async (set: StackSetApi) =>
  (await set.recentOperations()).every(({ OperationId }) => hasMark("takeover", OperationId));

export const ownership: Ownership<SetTypes> = {
  async isUnfinished(_, change) {
    if (!change.saved && !(await isUnused(change.remote.api.set))) return false;
    // Only a write can ask the token. A read leaves that to the next change, and records no outputs meanwhile.
    if (change.context.nameGenerated || change.purpose === "refresh" || change.purpose === "preview") return true;
    return sendCreate(change).then(
      () => true,
      (error: unknown) => {
        if (isAwsError(error, "NameAlreadyExistsException")) return false;
        throw error;
      },
    );
  },

  /** Generated names are taken in order, so the search ends at the first that is free. */
  async findOwn({ set }, _, isWanted, generatedNames) {
    const own: OwnThing[] = [];
    for (const name of generatedNames.filter(isWanted)) {
      const other = StackSetApi.of(set.aws, name, set.ref.CallAs ?? "SELF");
      if (!(await other.describe())) break;
      own.push({ name, isUnfinished: await isUnused(other) });
    }
    return own;
  },
};
