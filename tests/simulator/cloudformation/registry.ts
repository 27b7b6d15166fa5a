import { AwsError } from "../service";
import { required } from "./input";
import type { StackSet } from "./stack-set";
import { type Home, keyOf, type Request } from "./world";

/** Every stack set ever made, deleted ones included. */
export class Registry {
  readonly all: StackSet[] = [];
  private readonly byNameOrId = new Map<string, StackSet>();

  add(set: StackSet): void {
    this.all.push(set);
    for (const name of [set.name, set.id, set.arn]) this.byNameOrId.set(`${keyOf(set.home)}/${name}`, set);
  }

  /** A deleted set is still found by its id, but not by its name. */
  find(home: Home, nameOrId: string): StackSet | undefined {
    const set = this.byNameOrId.get(`${keyOf(home)}/${nameOrId}`);
    return set?.deleted && nameOrId === set.name ? undefined : set;
  }

  of({ account, region }: Home): StackSet[] {
    return this.all.filter(({ home }) => home.account === account && home.region === region);
  }

  /** The set that a request names, if its caller can see it. */
  named(request: Request): StackSet | undefined {
    const set = this.find(request, required("stackSetName", request.input.StackSetName));
    return set && isVisible(set, request) ? set : undefined;
  }

  readable(request: Request): StackSet {
    const set = this.named(request);
    if (!set) throw setNotFound(request);
    return set;
  }

  writable(request: Request): StackSet {
    const set = this.readable(request);
    if (set.deleted) throw setNotFound(request);
    return set;
  }
}

/** A delegated administrator sees only the management account's service-managed sets. */
export function isVisible(set: StackSet, { delegated }: Request): boolean {
  return !delegated || set.definition.serviceManaged;
}

export function setNotFound({ input }: Request): AwsError {
  return new AwsError("StackSetNotFoundException", `StackSet ${input.StackSetName} not found`, 404);
}
