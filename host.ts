// The entry that `__provider` points to, so its path and names are part of the stored format.
// Each lifecycle, and with it its AWS client, loads on first use.
/* eslint-disable @typescript-eslint/no-require-imports */
import type { HostedLifecycle } from "./provider/host/engine/boundary";

const from = (loaded: unknown) => (loaded as { lifecycle: HostedLifecycle }).lifecycle;

const lifecycles: Record<string, HostedLifecycle> = {
  get StackSet() {
    return from(require("./resources/stack-sets/host/set/lifecycle"));
  },
  get StackSetInstance() {
    return from(require("./resources/stack-sets/host/instances/stack-set-instance"));
  },
  get StackInstances() {
    return from(require("./resources/stack-sets/host/instances/stack-instances"));
  },
  get AutoScalingGroup() {
    return from(require("./resources/auto-scaling-group/host/lifecycle"));
  },
  get AppStreamFleet() {
    return from(require("./resources/appstream-fleet/host/lifecycle"));
  },
};

export = lifecycles;
