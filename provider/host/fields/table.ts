// The field table: each input of a resource is declared once, with all that the core needs to know of it.
import type { Unwrap } from "@pulumi/pulumi";
import type { z } from "zod";
import type { Properties } from "../../shared/values";

/** The inputs that a class's args resolve to. */
export type InputsFrom<Args> = { [Name in keyof Args]: Unwrap<Args[Name]> };

/** What changing an input costs. */
export type Effect = "restart" | "refresh" | "replace";

/** An input that only state keeps, such as a timeout. Changing it calls no API. */
export interface OptionField<Value> {
  kind: "option";
  /** Whether two declared values mean the same. */
  same?(a: Value | undefined, b: Value | undefined): boolean;
}

/** An input that says which thing is meant, such as its name. Changing it replaces the resource. */
export interface IdentityField<Value> {
  kind: "identity";
  /** Whether two declared values mean the same. */
  same?(a: Value | undefined, b: Value | undefined): boolean;
}

interface RemoteField<Value, Live, Inputs> {
  effect?: Effect;
  /** It comes from the API's `details`, so a poll does not show it. */
  inDetails?: true;
  /** Whether two declared values mean the same, where the usual comparison cannot tell. */
  same?(a: Value | undefined, b: Value | undefined): boolean;
  /** The inputs that a refresh records, where that is not just the live value of what is declared. */
  drift?(inputs: Inputs, live: Live): Partial<Inputs>;
}

/** A setting that is sent whole. */
export interface ValueField<Value, Live, Inputs> extends RemoteField<Value, Live, Inputs> {
  kind: "value";
  /** Reads it back. A setting that cannot be read is sent whenever its declaration changes. */
  read?(live: Live, inputs: Inputs): Value | undefined;
  /**
   * What removing the input sets, and what the service means by not reporting it. With `null` the setting is unset.
   * By default, removing the input leaves the setting as it is.
   */
  reset?: Value | null | ((live: Live) => Value);
  /** Fills in the defaults of nested fields, which the service would otherwise leave at their old values. */
  complete?(value: Value): Value;
  /** The form in which values are compared, where that is not their own. */
  compareAs?(value: Value): unknown;
  /** Whether the live value satisfies the declared one, where the usual comparison cannot tell. */
  holds?(live: Value | undefined, declared: Value): boolean;
  /** Nested keys that the service reports whether or not they were sent. */
  alwaysReported?: readonly string[];
  /** Others may set its nested fields, so those that the program never declared are sent back as they are. */
  shared?: true;
  /** A size that auto scaling moves. Its live value is no drift, and a replacement starts from it. */
  autoScaled?: true | ((live: Live, inputs: Inputs) => boolean);
}

type MemberOf<Value> = Value extends readonly (infer Item)[] ? Item : Value[keyof Value];

/** A list or map that others add to as well. Only the members that the program declares or once declared are touched. */
export interface MembersField<Value, Live, Inputs> extends RemoteField<Value, Live, Inputs> {
  kind: "members";
  read(live: Live, inputs: Inputs): Value;
  /** What tells the members of a list apart. Default: the member itself. A map has its own keys. */
  key?(member: MemberOf<Value>): string;
  /** Fills in a member's defaults, and leaves out what is not compared. */
  complete?(member: MemberOf<Value>): MemberOf<Value>;
  /** Members that are never written, removed or counted as drift. */
  isIgnored?(key: string, inputs: Inputs): boolean;
  /** Other inputs that can declare the same members. One that moves there is not removed. */
  movesTo?: readonly (keyof Inputs & string)[];
  /** For members that other inputs declare too, such as default tags: those inputs, users' word for them, and all the members. */
  declaredBy?: { inputs: readonly (keyof Inputs & string)[]; label: string; members(inputs: Inputs): Value };
}

/** One row of a field table. */
export type Field<Value, Live, Inputs> = { schema: z.ZodType<Value> } & (
  OptionField<Value> | IdentityField<Value> | ValueField<Value, Live, Inputs> | MembersField<Value, Live, Inputs>
);

/**
 * A row for each input, and for nothing else. A row's `schema` describes a value that is set; it says `required` if
 * the input's type does.
 * @typeParam Live The thing as the service describes it.
 * @typeParam Extra What the resource adds to its own rows, such as the input's name in a request.
 */
export type FieldTable<Inputs, Live, Extra = unknown> = {
  [Name in keyof Inputs]-?: Field<NonNullable<Inputs[Name]>, Live, Inputs> &
    (undefined extends Inputs[Name] ? { required?: never } : { required: true }) &
    Extra;
};

/** The core handles tables with their own types erased. */
export type AnyTable = Record<string, Field<unknown, unknown, Properties> & { required?: true }>;
export type AnyValueField = ValueField<unknown, unknown, Properties>;
export type AnyMembersField = Omit<MembersField<unknown, unknown, Properties>, "key" | "complete"> & {
  key?(member: unknown): string;
  complete?(member: unknown): unknown;
};
export type AnyRemoteField = AnyValueField | AnyMembersField;

const remoteRows = new WeakMap<AnyTable, [string, AnyRemoteField][]>();

/** The rows of the inputs that are sent to the service. */
export function remoteFields(table: AnyTable): readonly [string, AnyRemoteField][] {
  return remoteRows.getOrInsertComputed(table, () =>
    Object.entries(table).flatMap(([name, field]) =>
      field.kind === "value" || field.kind === "members" ? [[name, field as AnyRemoteField]] : [],
    ),
  );
}

/** The inputs that declare a field: its own, and any that add to it. */
export function inputsOfField(name: string, field: AnyRemoteField): string[] {
  return [name, ...((field.kind === "members" && field.declaredBy?.inputs) || [])];
}

/** The inputs that only state keeps. */
export function optionNames(table: AnyTable): string[] {
  const sent = remoteFields(table).flatMap(([name, field]) => inputsOfField(name, field));
  return Object.keys(table).filter((name) => table[name]?.kind === "option" && !sent.includes(name));
}

/** The inputs that say which thing is meant. */
export function identityNames(table: AnyTable): string[] {
  return Object.keys(table).filter((name) => table[name]?.kind === "identity");
}

/** The names of the rows that meet a condition. */
export function fieldNames(table: AnyTable, where: (field: AnyRemoteField, name: string) => unknown): string[] {
  return remoteFields(table).flatMap(([name, field]) => (where(field, name) ? [name] : []));
}

export function declaredValue(name: string, field: AnyRemoteField, inputs: Properties): unknown {
  return field.kind === "members" && field.declaredBy ? field.declaredBy.members(inputs) : inputs[name];
}

export function isAutoScaled(field: AnyRemoteField, live: unknown, inputs: Properties): boolean {
  return field.kind === "value" && (field.autoScaled === true || Boolean(field.autoScaled?.(live, inputs)));
}
