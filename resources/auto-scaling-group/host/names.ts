// What AWS allows in a group's name, and how one is generated.
import { z } from "../../../provider";

const CHARACTERS = "!-9;-~";
const MAX_LENGTH = 255;
const SUFFIX_LENGTH = 10;

const nameText = z
  .string()
  .regex(new RegExp(`^[${CHARACTERS}]*$`), "may hold only printable ASCII characters, and no space or colon");

export const groupName = nameText.min(1).max(MAX_LENGTH);
export const groupNamePrefix = nameText.max(MAX_LENGTH - SUFFIX_LENGTH);

export function generateName(logicalName: string, suffix: string, { namePrefix }: { namePrefix?: string }): string {
  const stem = logicalName.replace(new RegExp(`[^${CHARACTERS}]+`, "g"), "-");
  return (namePrefix ?? `${stem.slice(0, MAX_LENGTH - suffix.length - 1)}-`) + suffix;
}
