import { invalid } from "./input";
import type { ParameterDeclaration } from "./template";

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$/;

/** Refuses a value that its parameter's declaration rules out. The members of a list are judged one by one. */
export function checkValue(key: string, value: string, declared: ParameterDeclaration): void {
  if (Buffer.byteLength(value) > 4096) throw invalid(`Parameter '${key}' must be at most 4096 bytes long`);
  const { Type = "", ConstraintDescription } = declared;
  if (!["String", "Number", "CommaDelimitedList", "List<Number>"].includes(Type)) return;
  for (const member of Type.includes("List") ? value.split(",").map((text) => text.trim()) : [value]) {
    const rule = brokenRule(member, declared);
    if (!rule) continue;
    throw invalid(
      ConstraintDescription
        ? `Parameter ${key} failed to satisfy constraint: ${ConstraintDescription}`
        : `Parameter '${key}' must ${rule}`,
    );
  }
}

function brokenRule(value: string, declared: ParameterDeclaration): string | undefined {
  const { Type, AllowedValues, AllowedPattern, MinLength, MaxLength, MinValue, MaxValue } = declared;
  if (Type!.includes("Number") && !NUMBER.test(value)) return "be a number.";
  if (AllowedValues && !AllowedValues.includes(value)) return "be one of AllowedValues";
  if (AllowedPattern && !Type!.includes("Number") && !matchesWhole(value, AllowedPattern))
    return `match pattern ${AllowedPattern}`;
  if (Type === "String") {
    if (value.length < Number(MinLength)) return `contain at least ${MinLength} characters`;
    if (value.length > Number(MaxLength)) return `contain at most ${MaxLength} characters`;
  }
  if (Type === "Number") {
    if (Number(value) < Number(MinValue)) return `be a number not less than ${MinValue}`;
    if (Number(value) > Number(MaxValue)) return `be a number not greater than ${MaxValue}`;
  }
  return undefined;
}

/** AWS's patterns are Java's. One that JavaScript would read differently, or not at all, lets every value pass. */
function matchesWhole(value: string, pattern: string): boolean {
  if (/\\[AZzQhHR]|&&/.test(pattern)) return true;
  const [, flags = "", source] = /^(?:\(\?([is]+)\))?(.*)$/s.exec(pattern)!;
  try {
    return new RegExp(`^(?:${source})$`, /\\p\{/i.test(source) ? `${flags}u` : flags).test(value);
  } catch {
    return true;
  }
}
