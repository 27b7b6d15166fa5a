import { CreateStackSetCommand } from "@aws-sdk/client-cloudformation";
import { digest } from "../../../../provider";
import { declaredTags, ignoring, isAwsError, NameTaken, wasRefused } from "../../../../provider/aws";
import type { LiveSet, StackSetApi } from "../operations/api";
import { noteNewSet } from "../operations/earlier-operations";
import { parameterList } from "../operations/parameters";
import { autoDeploymentToSdk, readBack, tagList } from "./definition";
import type { Inputs } from "./schema";
import { apiFor, record, type SavedSet, type SetContext } from "./state";
import { update } from "./update";

/** How many sets of this name one resource can have made and deleted while AWS still remembers their tokens. */
const MAX_TOKENS = 100;

export async function create(inputs: Inputs, context: SetContext): Promise<SavedSet> {
  const api = apiFor(inputs, context);
  const existing = await api.describe();
  const live = existing && context.nameGenerated ? existing : await createOrRecognise(api, inputs, context);
  if (live.StackSetId !== existing?.StackSetId) {
    noteNewSet(api);
    return record(context, inputs, live, [], { ...readBack(inputs, live), rolledOut: [] });
  }
  // Left by a run that crashed, perhaps with other inputs. Whatever cannot be read back is sent again.
  const leftover = record(context, { ...inputs, parameters: undefined, templateUrl: undefined }, live, [], {});
  context.checkpoint(leftover);
  return update(leftover, inputs, context);
}

/** A set cannot carry an owner's tag, which would spread to every stack. Its request token shows whose it is. */
async function createOrRecognise(api: StackSetApi, inputs: Inputs, context: SetContext): Promise<LiveSet> {
  const tags = tagList(declaredTags(inputs));
  const parameters = parameterList(inputs.parameters ?? {});
  const request = {
    ...api.ref,
    TemplateBody: inputs.templateBody,
    TemplateURL: inputs.templateUrl,
    Parameters: parameters.length > 0 ? parameters : undefined,
    Tags: tags.length > 0 ? tags : undefined,
    Capabilities: inputs.capabilities,
    Description: inputs.description,
    PermissionModel: inputs.permissionModel,
    AdministrationRoleARN: inputs.administrationRoleArn,
    ExecutionRoleName: inputs.executionRoleName,
    AutoDeployment: inputs.autoDeployment && autoDeploymentToSdk(inputs.autoDeployment, false),
    ManagedExecution: { Active: inputs.managedExecution?.active ?? true },
  };
  for (let attempt = 0; attempt < MAX_TOKENS; attempt++) {
    const ClientRequestToken = digest([context.owner, api.name, attempt]);
    const reply = await api.client
      .send(new CreateStackSetCommand({ ...request, ClientRequestToken }))
      .catch(ignoring("CreatedButModifiedException"))
      .catch((error: unknown) => {
        if (isAwsError(error, "NameAlreadyExistsException")) throw new NameTaken("stack set", api.name);
        // A set may have been made. With no id in state, the next run asks the token.
        if (!wasRefused(error)) context.checkpoint(record(context, inputs, {}, [], {}));
        throw error;
      });
    if (reply) context.checkpoint(record(context, inputs, reply, [], {}));
    const live = await api.describe();
    // With no such set, the token was answered from one that has since been deleted.
    if (live && (!reply || live.StackSetId === reply.StackSetId)) return live;
  }
  throw new Error(`AWS keeps answering with deleted sets named "${api.name}". Choose another name.`);
}

/** The id of the set behind a create that never got its answer, if it made one. */
export async function unconfirmedId(inputs: Inputs, context: SetContext): Promise<string | undefined> {
  const api = apiFor(inputs, context);
  const live = await api.describe();
  if (!live || context.nameGenerated) return live?.StackSetId;
  try {
    return (await createOrRecognise(api, inputs, context)).StackSetId;
  } catch (error) {
    if (error instanceof NameTaken) return undefined;
    throw error;
  }
}
