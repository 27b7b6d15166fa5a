// What every resource that is known by its name must do. Each *.test.ts here fits one class to it.
import { describeCutShort } from "./cut-short";
import type { Kind } from "./kind";
import { describeLifecycle } from "./lifecycle";
import { describeOwnership } from "./ownership";
import { describeReplacement } from "./replacement";
import { describeSizes } from "./sizes";

export function describeContract(kind: Kind): void {
  describe("lifecycle", () => describeLifecycle(kind));
  describe("ownership", () => describeOwnership(kind));
  describe("replacement", () => describeReplacement(kind));
  describe("cut short", () => describeCutShort(kind));
  if (kind.capacity) describe("sizes", () => describeSizes(kind));
}
