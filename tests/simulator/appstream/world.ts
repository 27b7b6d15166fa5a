import type { AppStreamOptions, Timings } from "./options";

export interface FleetError {
  ErrorCode?: string;
  ErrorMessage?: string;
}

/** Which fleets a rule applies to, and for how long. Omitted fields mean all fleets, for good. */
export interface FleetMatch {
  /** A name, or a pattern for generated names. */
  fleet?: string | RegExp;
  /** The rule lapses this long after it was set. */
  forMs?: number;
}

export interface ErrorRule extends FleetMatch {
  /** Codes, or whole entries. An empty list leaves the fleet STARTING with no explanation. */
  errors: (string | FleetError)[];
  /** Narrows the rule by the fleet's settings, so that correcting an input ends it. */
  when?: (settings: any) => boolean;
  /** Whether a STARTING fleet is held back while the rule lasts. True by default. */
  blocksStart?: boolean;
  /** This long after the errors show, the service stops the fleet and adds FLEET_STOPPED. */
  givesUpAfterMs?: number;
}

export interface RefusalRule extends FleetMatch {
  actions: string[];
  code: string;
  message: string;
  /** Narrows the rule to fleets that have, or are being given, this role. */
  role?: string;
  /** The rule lapses after it has applied this often. */
  times?: number;
}

export interface Image {
  platform: string;
  status: "available" | "missing" | "deprecated";
  visibility: "PRIVATE" | "PUBLIC";
  volumeGb: number;
}

export type Timed<Rule> = Rule & { until: number };

/** What lies outside the fleets and is the same for every account and region. */
export class World {
  readonly fleetTimings = new Map<string, Partial<Timings>>();
  readonly errorRules = new Set<Timed<ErrorRule>>();
  readonly refusals = new Set<Timed<RefusalRule>>();
  readonly missingSubnets = new Set<string>();
  readonly images = new Map<string, Partial<Image>>();

  constructor(readonly options: AppStreamOptions) {}

  /** An image that nobody declared is an available Windows image. */
  image(name: string): Image {
    const visibility = /^(Amazon-)?AppStream/.test(name) ? "PUBLIC" : "PRIVATE";
    return {
      platform: "WINDOWS_SERVER_2022",
      status: "available",
      visibility,
      volumeGb: 200,
      ...this.images.get(name),
    };
  }
}

export const namesFleet = ({ fleet }: FleetMatch, name: string) =>
  fleet === undefined || (typeof fleet === "string" ? fleet === name : fleet.test(name));
