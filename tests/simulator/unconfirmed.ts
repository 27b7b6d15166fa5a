import type { SimulatorOptions } from ".";
import { appStreamFlipped } from "./appstream";
import { autoScalingFlipped } from "./auto-scaling";
import { ALL_FLIPPED } from "./cloudformation/switches";

const FLIPPED = { cloudFormation: ALL_FLIPPED, autoScaling: autoScalingFlipped, appStream: appStreamFlipped };

/** Something that AWS does not document, and the value of its switch that gives the other answer. */
export interface Unconfirmed {
  service: keyof typeof FLIPPED;
  name: string;
  flipped: unknown;
}

/** Every switch of every service. */
export const UNCONFIRMED = Object.entries(FLIPPED).flatMap(([service, switches]) =>
  Object.entries(switches).map(([name, flipped]) => ({ service, name, flipped }) as Unconfirmed),
);

/** `options`, with the other answer to each of these questions. */
export function withFlipped(chosen: Unconfirmed[], options: SimulatorOptions = {}): SimulatorOptions {
  const of = (wanted: Unconfirmed["service"]) =>
    Object.fromEntries(chosen.filter(({ service }) => service === wanted).map(({ name, flipped }) => [name, flipped]));
  const { cloudFormation, autoScaling, appStream } = options;
  return {
    ...options,
    cloudFormation: { ...cloudFormation, switches: { ...cloudFormation?.switches, ...of("cloudFormation") } },
    autoScaling: { ...autoScaling, ...of("autoScaling") },
    appStream: { ...appStream, ...of("appStream") },
  };
}
