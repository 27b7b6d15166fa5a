import { z } from "zod";

const UNIT_MS: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1_000, m: 60_000, h: 3_600_000 };
const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/gy;

/** Milliseconds in a duration as Pulumi writes them (Go's syntax), or NaN. */
export function parseDuration(text: string): number {
  if (text === "0") return 0;
  const parts = [...text.matchAll(PART)];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== text) return NaN;
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * (UNIT_MS[unit ?? ""] ?? NaN), 0);
}

/** Milliseconds as a person would write them, such as "1m30s". */
export function formatDuration(ms: number): string {
  if (ms < 1_000) return `${Math.round(ms)}ms`;
  const seconds = Math.round(ms / 1_000);
  const parts = { h: Math.floor(seconds / 3_600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return Object.entries(parts)
    .map(([unit, amount]) => (amount > 0 ? `${amount}${unit}` : ""))
    .join("");
}

const NOT_A_DURATION = 'must be a duration such as "30s", "10m" or "1h30m" (the largest unit is h)';

/** An input that holds a duration. It stays text; read it with `parseDuration`. */
export const duration = z.string(NOT_A_DURATION).refine((text) => !Number.isNaN(parseDuration(text)), NOT_A_DURATION);
