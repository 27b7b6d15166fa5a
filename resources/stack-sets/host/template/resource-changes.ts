// What happens to each resource of a template in a stack.
import type { ResourceChange } from "../../template-diff";
import { Comparison, strongest, type Differs } from "./compare";
import { fateOfData } from "./data-loss";
import type { Evaluator } from "./evaluate";
import { perKind, perKindOfData, type Ask, type Question } from "./per-kind";
import { Deferred, type Resolved } from "./resolved";
import { resourceType } from "./resource-types";
import { entriesOf, entryOf, textOf, type Value } from "./values";

export type ChangeInStack = Omit<ResourceChange, "stackCount">;

interface PropertyChange {
  differences: { path: string; differs: Differs }[];
  replacements: { path: string; differs: Differs }[];
  follows: string[];
}

/** What a resource has beside its properties, as far as a change to it is worth a line. */
const ATTRIBUTES = ["DeletionPolicy", "UpdateReplacePolicy", "UpdatePolicy", "Metadata"];

/** A policy or a role that changes only in these grants what it did before. */
const LABELS = ["Tags", "Description"];

export class ResourceChanges {
  private readonly changes = new Map<string, Question<ChangeInStack | undefined>>();
  private readonly references = new Map<string, Question<Differs>>();

  constructor(
    private readonly before: Evaluator,
    private readonly after: Evaluator,
  ) {}

  of(logicalId: string): Question<ChangeInStack | undefined> {
    return this.changes.getOrInsertComputed(logicalId, () => {
      const [old, next] = this.versionsOf(logicalId);
      const compared = (name: string, type: string, pick: (resource: Value | undefined) => Value | undefined) =>
        perKindOfData((ask) => this.compareProperty(name, type, pick(old), pick(next), ask));
      const names = new Set([old, next].flatMap((resource) => propertyNames(entryOf(resource, "Properties"))));
      const properties = [...names].map((name) =>
        compared(name, typeOf(old), (resource) => propertyOf(entryOf(resource, "Properties"), name)),
      );
      const attributes = ATTRIBUTES.filter((name) => entryOf(old, name) ?? entryOf(next, name)).map((name) =>
        compared(name, "", (resource) => entryOf(resource, name)),
      );
      return perKindOfData((ask) => this.changeOf(logicalId, properties, attributes, ask));
    });
  }

  private versionsOf(logicalId: string): (Value | undefined)[] {
    return [this.before, this.after].map(({ scope }) => scope.entry("Resources", logicalId));
  }

  private changeOf(
    logicalId: string,
    properties: Question<PropertyChange>[],
    attributes: Question<PropertyChange>[],
    ask: Ask,
  ): ChangeInStack | undefined {
    const [old, next] = this.versionsOf(logicalId);
    const [existed, exists] = [existence(this.before, old, ask), existence(this.after, next, ask)];
    if (existed === "false" && exists === "false") return undefined;
    const isSettled = typeof existed === "string" && typeof exists === "string";
    const mayFlip = this.comparison(ask).differs(existed, exists) !== "no";
    const whole = (action: "add" | "delete") => this.addedOrDeleted(logicalId, action, isSettled, ask);
    if (existed === "false") return whole("add");
    if (mayFlip && exists !== "true") return whole("delete");

    const type = typeOf(old);
    const ofProperties = properties.map(ask);
    const all = [...ofProperties, ...attributes.map(ask)];
    const retyped = type === typeOf(next) ? [] : [{ path: "Type", differs: "yes" as const }];
    const differences = [...retyped, ...all.flatMap((one) => one.differences)];
    const replacements = [...retyped, ...all.flatMap((one) => one.replacements)];
    if (differences.length === 0) return mayFlip ? whole("add") : undefined;

    const isReplaced = replacements.length > 0;
    const verdict = strongest((isReplaced ? replacements : differences).map(({ differs }) => differs));
    const changed = ofProperties.flatMap((one) => one.differences.map(({ path }) => path.split(".", 1).join()));
    return {
      logicalId,
      type,
      action: isReplaced ? "replace" : "change",
      isCertain: isSettled && verdict === "yes",
      paths: differences.map(({ path }) => path),
      replacingPaths: replacements.filter(({ differs }) => differs === verdict).map(({ path }) => path),
      follows: [...new Set(all.flatMap((one) => (!isReplaced || one.replacements.length > 0 ? one.follows : [])))],
      changesPermissions: holdsPermissions(type, changed),
      ...(isReplaced ? this.fateOf(logicalId, "replace", ask) : { losesData: "no" }),
    };
  }

  private addedOrDeleted(logicalId: string, action: "add" | "delete", isCertain: boolean, ask: Ask): ChangeInStack {
    const [old, next] = this.versionsOf(logicalId);
    const [resource, other] = action === "add" ? [next, old] : [old, next];
    const type = typeOf(resource);
    const condition = textOf(entryOf(other, "Condition"));
    return {
      logicalId,
      type,
      action,
      isCertain,
      paths: [],
      replacingPaths: [],
      follows: [],
      ...(condition !== undefined && { condition }),
      changesPermissions:
        resourceType(type).isPermission || holdsPermissions(type, propertyNames(entryOf(resource, "Properties"))),
      ...(action === "delete" ? this.fateOf(logicalId, action, ask) : { losesData: "no" }),
    };
  }

  private fateOf(logicalId: string, action: "delete" | "replace", ask: Ask) {
    const [old, next] = this.versionsOf(logicalId);
    const type = typeOf(old);
    const attribute = action === "delete" ? "DeletionPolicy" : "UpdateReplacePolicy";
    const policies = [this.before.evaluate(entryOf(old, attribute), ask, true)];
    if (next !== undefined) policies.push(this.after.evaluate(entryOf(next, attribute), ask, true));
    const cluster = type.endsWith("::DBInstance")
      ? propertyOf(entryOf(old, "Properties"), "DBClusterIdentifier")
      : null;
    return fateOfData({ type, action, policies, isInCluster: Boolean(this.before.evaluate(cluster, ask, false)) });
  }

  private compareProperty(name: string, type: string, old: Value | undefined, next: Value | undefined, ask: Ask) {
    const rules = resourceType(type).replacedBy.filter(({ path }) => path[0] === name);
    const attempt = (knowsPlace: boolean): PropertyChange => {
      const follows = new Set<string>();
      const comparison = this.comparison(ask, follows);
      const [before, after] = [this.before.evaluate(old, ask, knowsPlace), this.after.evaluate(next, ask, knowsPlace)];
      const differences = comparison.differences(before, after, name);
      const replacements = (differences.length > 0 ? rules : []).flatMap(({ path, isCertain }) => {
        const [oldPart, nextPart] = [partAt(before, path.slice(1)), partAt(after, path.slice(1))];
        const differs = comparison.differs(oldPart, nextPart);
        if (differs === "no") return [];
        const isSure = isCertain && differs === "yes" && !comparison.isReordered(oldPart, nextPart);
        return { path: path.join(".").replaceAll(".*", ""), differs: isSure ? differs : ("maybe" as const) };
      });
      return { differences, replacements, follows: differences.length > 0 ? [...follows] : [] };
    };
    // Most properties can be judged for every account and region at once.
    const anywhere = attempt(false);
    const isOpen = [...anywhere.differences, ...anywhere.replacements].some(({ differs }) => differs === "maybe");
    return isOpen ? attempt(true) : anywhere;
  }

  /** @param follows Gains each resource whose change shows in what is compared. */
  private comparison(ask: Ask, follows?: Set<string>): Comparison {
    const identifies = (logicalId: string, attribute: string | undefined) => {
      const [old, next] = this.versionsOf(logicalId);
      return isIdentity(typeOf(old ?? next), attribute);
    };
    const changes = (logicalId: string, attribute: string | undefined) => {
      const work = (inner: Ask) => effectOn(inner(this.of(logicalId)), attribute);
      const differs = ask(
        this.references.getOrInsertComputed(JSON.stringify([logicalId, attribute]), () => perKind(work)),
      );
      if (differs !== "no") follows?.add(logicalId);
      return differs;
    };
    return new Comparison({ changes, identifies }, this.before.scope.budget);
  }
}

function typeOf(resource: Value | undefined): string {
  return textOf(entryOf(resource, "Type")) ?? "";
}

function existence(evaluator: Evaluator, resource: Value | undefined, ask: Ask): Resolved {
  const condition = textOf(entryOf(resource, "Condition"));
  return condition === undefined ? String(resource !== undefined) : evaluator.condition(condition, ask);
}

/** The whole of Properties may be an `Fn::If`. */
function propertyNames(properties: Value | undefined): string[] {
  const choice = entryOf(properties, "Fn::If");
  if (Array.isArray(choice)) return choice.slice(1).flatMap(propertyNames);
  return entriesOf(properties).flatMap(([name]) => (name === "Ref" ? [] : name));
}

function propertyOf(properties: Value | undefined, name: string): Value | undefined {
  const choice = entryOf(properties, "Fn::If");
  if (!Array.isArray(choice)) return entryOf(properties, name);
  const [condition = null, ifTrue, ifFalse] = choice;
  return { "Fn::If": [condition, propertyOf(ifTrue, name) ?? null, propertyOf(ifFalse, name) ?? null] };
}

/** What lies at a path within a value. Through a list, that is what lies there in each item. */
function partAt(value: Resolved, path: readonly string[]): Resolved {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  if (value instanceof Deferred) return new Deferred("Fn::If", [new Deferred("Condition", [value]), value, undefined]);
  if (value instanceof Map && key !== "*") return partAt(value.get(key), rest);
  if (typeof value !== "object") return undefined;
  const parts = [...value.values()].map((item) => partAt(item, key === "*" ? rest : path));
  return parts.some((part) => part !== undefined) ? parts.filter((part) => part !== undefined) : undefined;
}

function holdsPermissions(type: string, properties: readonly string[]): boolean {
  const { isPermission, permissionProperties } = resourceType(type);
  return properties.some((name) => (isPermission ? !LABELS.includes(name) : permissionProperties.includes(name)));
}

/** A `Ref`, an ARN, or the resource's own id or name, as a subnet's SubnetId is and its VpcId is not. */
function isIdentity(type: string, attribute: string | undefined): boolean {
  if (isOpaque(type)) return false;
  const stem = attribute === undefined ? "" : /^(\w*?)(Arn|Id|Name|Url)$/.exec(attribute)?.[1];
  return stem !== undefined && type.toLowerCase().endsWith(stem.toLowerCase());
}

/** Whether code or a template that is not seen here decides what a change does. */
export function isOpaque(type: string): boolean {
  return !resourceType(type).isKnown || /^AWS::CloudFormation::(Stack|CustomResource)$/.test(type);
}

function effectOn(change: ChangeInStack | undefined, attribute: string | undefined): Differs {
  if (!change) return "no";
  const { action, type, isCertain, paths } = change;
  if (action !== "change") return action === "replace" && isCertain && isIdentity(type, attribute) ? "yes" : "maybe";
  const properties = paths.map((path) => path.split(".", 1).join()).filter((name) => !ATTRIBUTES.includes(name));
  if (properties.length === 0) return "no";
  // An update in place keeps a resource's identity, but may give it a new version or a new value.
  const mayMove = attribute !== undefined && (attribute.includes("Version") || properties.includes(attribute));
  return mayMove || isOpaque(type) ? "maybe" : "no";
}
