import type { StoredResource } from "../project";

/** The URNs that must outlive a resource. A provider reference is a URN and an id. */
export function needs({ dependencies = [], parent, provider }: StoredResource): string[] {
  return [...dependencies, parent, provider?.slice(0, provider.lastIndexOf("::"))].filter(Boolean);
}

/** Groups that the engine deletes one after the other: deepest dependents first. */
export function deletionRounds(condemned: StoredResource[]): StoredResource[][] {
  const rounds: StoredResource[][] = [];
  for (let left = condemned; left.length > 0;) {
    const urns = new Set(left.map(({ urn }) => urn));
    const free = new Set(left.filter((each) => !needs(each).some((urn) => urns.has(urn))));
    if (free.size === 0) throw new Error("The resources to delete depend on each other in a circle");
    rounds.unshift([...free]);
    left = left.filter((each) => !free.has(each));
  }
  return rounds;
}

/** A stack's state. It changes only when a step ends. */
export class Snapshot {
  private readonly live = new Map<string, StoredResource>();
  /** Replaced, and awaiting deletion. */
  private readonly replaced = new Set<StoredResource>();

  constructor(resources: StoredResource[] = []) {
    for (const resource of JSON.parse(JSON.stringify(resources))) this.put(resource);
  }

  all(): StoredResource[] {
    return [...this.live.values(), ...this.replaced];
  }

  get(urn: string): StoredResource | undefined {
    return this.live.get(urn);
  }

  put(resource: StoredResource): void {
    if (resource.delete) this.replaced.add(resource);
    else this.live.set(resource.urn, resource);
  }

  remove(resource: StoredResource): void {
    if (!this.replaced.delete(resource)) this.live.delete(resource.urn);
  }

  /** Follows an alias, in the resource and in all that refer to it. */
  rename(from: string, to: string): void {
    const follow = (urn: string) => (urn === from ? to : urn);
    const resources = this.all();
    this.live.clear();
    for (const resource of resources) {
      Object.assign(resource, { urn: follow(resource.urn), parent: follow(resource.parent) });
      resource.dependencies = resource.dependencies?.map(follow);
      for (const [key, urns] of Object.entries<string[]>(resource.propertyDependencies ?? {})) {
        resource.propertyDependencies[key] = urns.map(follow);
      }
      this.put(resource);
    }
  }
}
