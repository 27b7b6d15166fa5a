// Makes a lifecycle of a named resource.
import { mapValues } from "es-toolkit/object/mapValues";
import { pickBy } from "es-toolkit/object/pickBy";
import { UNKNOWN, type Properties } from "../../shared/values";
import { defineLifecycle, type HostedLifecycle } from "../engine/boundary";
import type { AnyLifecycle, CheckContext, Lifecycle, Fields } from "../engine/lifecycle";
import { sameDeclared, sameIdentity } from "../fields/compare";
import { identityNames, optionNames, remoteFields, type AnyTable } from "../fields/table";
import { create } from "./create";
import { deleteRecorded } from "./delete";
import { diff } from "./diff";
import { contextAt, isUnconfirmed } from "./find";
import { chooseName } from "./names";
import { adopt, refresh } from "./read";
import type { AnyContext, AnyResource, AnyTypes, NamedResource, NamedTypes, SavedOf } from "./spec";
import { update } from "./update";

/** Defines a resource that is one thing at a service, known there by its name. Export the result as its lifecycle. */
export function defineNamedResource<Types extends NamedTypes>(resource: NamedResource<Types>): HostedLifecycle {
  return defineLifecycle(namedLifecycle(resource as unknown as AnyResource));
}

export function namedLifecycle(resource: AnyResource): AnyLifecycle {
  const table = resource.fields as AnyTable;
  const inTurn = <Result>(inputs: Properties, context: AnyContext, work: () => Promise<Result>) =>
    resource.inTurn ? resource.inTurn(inputs, context, work) : work();
  const lifecycle: Lifecycle<Fields, Properties, SavedOf<AnyTypes>["notes"] & object, unknown> = {
    fields: mapValues(table, ({ schema, required }) => (required ? schema : schema.optional())),
    replaceOn: identityNames(table),
    stateOnly: optionNames(table),
    idFields: resource.idFields ?? (resource.idOf ? undefined : ["name"]),
    equivalent: Object.fromEntries([
      ...remoteFields(table).map(([name, field]) => [name, (a, b) => sameDeclared(field, a, b)] as Comparison),
      ...[...identityNames(table), ...optionNames(table)].map(
        (name) => [name, (a, b) => sameIdentity(table, name, a, b)] as Comparison,
      ),
    ]),
    connection: resource.connection,
    migrate: resource.migrate?.bind(resource),
    generateName: resource.generateName.bind(resource),
    defaults: (inputs, context) => identityOf(resource, inputs, context),
    check: resource.check?.bind(resource),
    diff: (saved, inputs, context) => diff(resource, saved, inputs, context),
    create: (inputs, context) => inTurn(inputs, context, () => create(resource, inputs, context)),
    adopt: (_, inputs, context) => adopt(resource, inputs, context),
    read: (saved, context) => refresh(resource, saved, context),
    update: (saved, inputs, context) =>
      inTurn(inputs, context, () =>
        isUnconfirmed(saved) ? create(resource, inputs, context, saved) : update(resource, saved, inputs, context),
      ),
    delete: (saved, context) => inTurn(saved.inputs, context, () => deleteRecorded(resource, saved, context)),
  };
  return lifecycle;
}

type Comparison = [string, (a: unknown, b: unknown) => boolean];

/** The inputs that an import id gives, or the name of a new thing that the program does not name. */
async function identityOf(resource: AnyResource, inputs: Properties, context: CheckContext<Properties>) {
  const { importId, connection } = { ...resource, ...context };
  if (importId !== undefined) {
    const imported: Properties = resource.parseId?.(importId) ?? { name: importId };
    if (!context.nameGenerated && context.isKnown("name") && inputs.name !== imported.name) {
      context.refuse(
        "name",
        `differs from the import id "${String(imported.name)}"; make them agree, or leave the name out`,
      );
    }
    // A `get` has only the id to go by.
    const isStated = (name: string) => context.isSet(name) || imported[name] === undefined;
    return { ...pickBy(imported, (_, name) => !isStated(name)), name: imported.name };
  }
  if (!context.nameGenerated || context.previous) return {};
  const place = [...identityNames(resource.fields as AnyTable), ...(connection?.fields ?? [])];
  const isKnown = place.every((name) => name === "name" || (context.isKnown(name) && inputs[name] !== UNKNOWN));
  // The name depends on what exists, which may change between a preview and its update.
  if (!isKnown || context.isPreview) return { name: UNKNOWN };
  const reading = await contextAt(resource, inputs, inputs, context);
  return { name: await chooseName(resource, inputs, reading, context.replaced?.name) };
}
