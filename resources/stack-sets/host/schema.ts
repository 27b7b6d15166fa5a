// The inputs that sets and instances have in common.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { sortedSet, stackSetPreferences } from "../../../provider";
import { awsFields } from "../../../provider/aws";
import { duration } from "../../../provider";
import { accountId } from "../../../provider/aws";
import { stackRegion } from "./regions";

export const SET_TYPE = "orderly:StackSet";

export const SET_NAME = /^[a-zA-Z][-a-zA-Z0-9]{0,127}$/;

export const ouId = z
  .string()
  .regex(
    /^(ou-[a-z0-9]{4,32}-[a-z0-9]{8,32}|r-[a-z0-9]{4,32})$/,
    'must be the id of an OU or of the root, such as "ou-ab12-34cd56ef" or "r-ab12"',
  );

export const commonFields = {
  ...awsFields,
  callAs: z.enum(["SELF", "DELEGATED_ADMIN"]).default("SELF"),
  operationPreferences: stackSetPreferences.optional(),
  memberRoleName: z
    .string()
    .regex(/^[\w+=,.@/-]{1,576}$/, "must be a role's name, not its ARN")
    .optional(),
  /** Only here to be masked in messages. */
  __secrets: z.unknown().optional(),
};

export function sameSet(a: readonly string[] | undefined, b: readonly string[] | undefined): boolean {
  return isDeepStrictEqual(a && sortedSet(a), b && sortedSet(b));
}

/** The `callAs` that an import id ends with, or that a bulk resource's has in its middle. */
export function callAsInId(id: string): "DELEGATED_ADMIN" | undefined {
  return id.split(",").includes("DELEGATED_ADMIN", 1) ? "DELEGATED_ADMIN" : undefined;
}

/** Once in state the id is forgotten, so the program itself must say how to call. */
export function checkCallAs(
  inputs: { callAs?: string },
  context: { importId?: string; refuse(field: string, reason: string): void },
): void {
  if (inputs.callAs === "SELF" && callAsInId(context.importId ?? "")) {
    context.refuse("callAs", 'must be "DELEGATED_ADMIN", as the import id says');
  }
}

export const wave = z
  .strictObject({
    accountCount: z.int().min(1),
    accountPercentage: z.int().min(1).max(100),
    accounts: z.array(accountId),
    organizationalUnitIds: z.array(ouId),
    regions: z.array(stackRegion).min(1, "is empty. Leave it out to mean every region"),
    operationPreferences: stackSetPreferences,
    bakeTime: duration,
  })
  .partial()
  .refine(
    ({ regions, operationPreferences, bakeTime, ...choices }) => Object.keys(choices).length === 1,
    "must have one of accounts, organizationalUnitIds, accountCount and accountPercentage",
  );
