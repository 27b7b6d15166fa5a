import { AwsError, type Call, type Service } from "../service";
import type { Fleet } from "./fleet";
import { fleetActions } from "./fleet-actions";
import { FleetHandle } from "./fleet-handle";
import { imageActions } from "./images";
import { type AppStreamOptions, defaultOptions, type Timings } from "./options";
import { CONCURRENT, Region } from "./region";
import { stackActions } from "./stacks";
import { tagActions } from "./tags";
import { type ErrorRule, type FleetMatch, type Image, type RefusalRule, type Timed, World } from "./world";

export { appStreamFlipped, type AppStreamOptions } from "./options";

type Place = Pick<Call, "account" | "region">;
type Limited = FleetMatch & Partial<Pick<RefusalRule, "times" | "actions">>;

const ACTIONS = new Map(Object.entries({ ...fleetActions, ...tagActions, ...stackActions, ...imageActions }));
const USES_ROLE = ["CreateFleet", "UpdateFleet", "StartFleet"];
const WRITES = [...USES_ROLE, "StopFleet", "DeleteFleet", "AssociateFleet", "DisassociateFleet"];

/** AppStream 2.0 fleets. Methods that arrange trouble return a function that ends it. */
export class AppStream implements Service {
  readonly signingName = "appstream";
  readonly wire = { protocol: "json", targetPrefix: "PhotonAdminProxyService" } as const;

  private readonly world: World;
  private readonly regions = new Map<string, Region>();

  /** `home` is where outsiders act unless told otherwise. */
  constructor(
    private readonly home: Place,
    options: Partial<AppStreamOptions> = {},
  ) {
    this.world = new World({ ...defaultOptions, ...options });
  }

  handle({ action, input, account, region }: Call): object {
    const run = ACTIONS.get(action);
    if (!run) throw new AwsError("UnknownOperationException", `The operation ${action} is not recognized.`);
    const key = `${account}/${region}`;
    if (!this.regions.has(key)) this.regions.set(key, new Region(this.world, account, region));
    return this.atPresent(() => run(input, this.regions.get(key)!)) ?? {};
  }

  /** Changes options from now on. */
  configure(options: Partial<AppStreamOptions>): void {
    this.atPresent(() => Object.assign(this.world.options, options));
  }

  /** Gives one fleet, present or future, durations of its own. */
  configureFleet(name: string, timings: Partial<Timings>): void {
    this.atPresent(() => this.world.fleetTimings.set(name, { ...this.world.fleetTimings.get(name), ...timings }));
  }

  /** The names of the live fleets, in every account and region unless narrowed. */
  fleetNames(place: Partial<Place> = {}): string[] {
    return this.regionsIn(place)
      .flatMap((region) => [...region.fleets.keys()])
      .sort();
  }

  /** The live fleet of that name, or else the last one deleted. */
  fleet(name: string, place: Partial<Place> = {}): FleetHandle {
    const find = (): Fleet => {
      const regions = this.regionsIn(place);
      const fleet =
        regions.find(({ fleets }) => fleets.has(name))?.fleet(name) ??
        regions.flatMap(({ deleted }) => deleted).findLast(({ settings }) => settings.Name === name);
      if (!fleet) throw new Error(`The simulator has never had a fleet named ${name}`);
      return fleet;
    };
    return new FleetHandle(
      () => this.atPresent(find),
      ({ arn }, action, input) => {
        const [, , , region, account] = arn.split(":");
        return this.handle({ action, input, account, region });
      },
    );
  }

  /** Creates a STOPPED fleet as a stranger would. `input` overrides a one-instance fleet. */
  createFleet(Name: string, input: any = {}, place: Partial<Place> = {}): FleetHandle {
    const provisioned = { ImageName: "image", ComputeCapacity: { DesiredInstances: 1 } };
    const basics = { Name, InstanceType: "stream.standard.small", ...(input.FleetType !== "ELASTIC" && provisioned) };
    const where = { ...this.home, ...place };
    this.handle({ action: "CreateFleet", input: { ...basics, ...input }, ...where });
    return this.fleet(Name, where);
  }

  /** Sets an image's operating system, size or visibility, or makes it missing or deprecated. */
  setImage(name: string, image: Partial<Image>): void {
    this.world.images.set(name, { ...this.world.images.get(name), ...image });
  }

  /** Every subnet exists until it is removed. */
  removeSubnet(id: string): () => void {
    return this.hold(this.world.missingSubnets, id);
  }

  /** Matching fleets show these FleetErrors while STARTING or RUNNING. */
  reportErrors(rule: ErrorRule): () => void {
    return this.hold(this.world.errorRules, timed(rule));
  }

  /** Matching writes are refused with this exception. */
  refuse(rule: RefusalRule): () => void {
    return this.hold(this.world.refusals, timed(rule));
  }

  /** The role is not yet visible to create, update and start. */
  hideRole(role: string, limits: Limited = {}): () => void {
    const message = `AppStream 2.0 encountered an error because your IAM role ${role} could not be assumed.`;
    return this.refuse({ actions: USES_ROLE, code: "InvalidRoleException", message, role, ...limits });
  }

  /** Writes meet ConcurrentModificationException. */
  contend(limits: Limited = {}): () => void {
    return this.refuse({ actions: WRITES, code: "ConcurrentModificationException", message: CONCURRENT, ...limits });
  }

  private hold<T>(set: Set<T>, item: T): () => void {
    this.atPresent(() => set.add(item));
    return () => void this.atPresent(() => set.delete(item));
  }

  private regionsIn({ account, region: name }: Partial<Place>): Region[] {
    return [...this.regions.values()].filter(
      (region) => (account ?? region.account) === region.account && (name ?? region.name) === region.name,
    );
  }

  private atPresent<T>(act: () => T): T {
    const now = Date.now();
    for (const region of this.regions.values()) for (const fleet of region.fleets.values()) fleet.advance(now);
    return act();
  }
}

const timed = <Rule extends FleetMatch>(rule: Rule): Timed<Rule> => ({
  ...rule,
  until: Date.now() + (rule.forMs ?? Infinity),
});
