import type { LoggedCall } from "./call-log";

interface Limit {
  perSecond: number;
  burst: number;
  buckets: Map<string, { tokens: number; time: number }>;
}

/** A token bucket for each service, account and region. */
export class RateLimits {
  private readonly limits = new Map<string, Limit>();

  set(service: string, perSecond: number, burst: number): () => void {
    this.limits.set(service, { perSecond, burst, buckets: new Map() });
    return () => void this.limits.delete(service);
  }

  admits({ service, account, region, time }: LoggedCall): boolean {
    const limit = this.limits.get(service);
    if (!limit) return true;
    const key = `${account}/${region}`;
    const last = limit.buckets.get(key) ?? { tokens: limit.burst, time };
    const tokens = Math.min(limit.burst, last.tokens + ((time - last.time) * limit.perSecond) / 1000);
    limit.buckets.set(key, { tokens: tokens >= 1 ? tokens - 1 : tokens, time });
    return tokens >= 1;
  }
}
