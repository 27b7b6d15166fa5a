// What a parameter's declaration allows. No message holds the value, which may be secret.
import { listed } from "../../../../provider";
import { matchesPattern } from "./allowed-pattern";
import { entryOf, textOf, Unquoted, type Value } from "./values";

const LIST_TYPES = ["CommaDelimitedList", "List<Number>"];
const NUMBER_TYPES = ["Number", "List<Number>"];

/**
 * How a value breaks its declaration, as in "is not a number". Undefined if it does not, or only AWS can tell.
 * @param deadline When to give up on patterns, by `performance.now()`.
 */
export function brokenConstraint(declaration: Value | undefined, value: string, deadline: number): string | undefined {
  const type = textOf(entryOf(declaration, "Type")) ?? "";
  if (type !== "String" && !LIST_TYPES.includes(type) && !NUMBER_TYPES.includes(type)) return undefined;
  const isList = LIST_TYPES.includes(type);
  const isNumber = NUMBER_TYPES.includes(type);
  const items = isList ? value.split(",").map((item) => item.trim()) : [value];
  for (const item of isList && value === "" ? [] : items) {
    const broken =
      outsideAllowedValues(declaration, item, isNumber) ??
      (isNumber ? outsideRange(declaration, item, isList) : outsidePattern(declaration, item, deadline)) ??
      (type === "String" ? outsideLength(declaration, item) : undefined);
    if (broken) return isList ? `has an item that ${broken}` : broken;
  }
  return undefined;
}

function outsideAllowedValues(declaration: Value | undefined, item: string, isNumber: boolean): string | undefined {
  const allowed = entryOf(declaration, "AllowedValues");
  if (!Array.isArray(allowed) || allowed.length === 0) return undefined;
  const texts = allowed.flatMap((one) => textOf(one) ?? []);
  if (texts.length < allowed.length) return undefined;
  // How AWS spells a number such as 3.10 is not documented, so either spelling passes.
  const spellings = allowed.flatMap((one) => (one instanceof Unquoted && !one.isExact ? one.written : []));
  const isItem = (text: string) => text === item || (isNumber && Number(text) === Number(item));
  // An entry may itself be a list, as "a,b".
  if ([...texts, ...spellings].some(isItem) || holdsLists(declaration, texts)) return undefined;

  const isHidden = textOf(entryOf(declaration, "NoEcho"))?.toLowerCase() === "true";
  const choices = isHidden ? "" : `: ${listed(texts.map((text) => JSON.stringify(text)))}`;
  const hasWords = !isHidden && allowed.some((one) => one instanceof Unquoted && /^(y|n|o)/i.test(one.written));
  const hint = hasWords ? " (without quotes, Yes, No, On and Off are true and false)" : "";
  return `is not one of the template's AllowedValues${choices}${hint}`;
}

function holdsLists(declaration: Value | undefined, allowed: string[]): boolean {
  return LIST_TYPES.includes(textOf(entryOf(declaration, "Type")) ?? "") && allowed.some((text) => text.includes(","));
}

function outsidePattern(declaration: Value | undefined, item: string, deadline: number): string | undefined {
  const pattern = entryOf(declaration, "AllowedPattern");
  if (typeof pattern !== "string" || pattern === "" || matchesPattern(pattern, item, deadline) !== false)
    return undefined;
  return `does not match the template's AllowedPattern, ${pattern.length > 200 ? `${pattern.slice(0, 200)}...` : pattern}`;
}

function outsideRange(declaration: Value | undefined, item: string, isList: boolean): string | undefined {
  // Java also reads "1d" and "1f" as numbers.
  const number = item.trim() === "" ? NaN : Number(item.replace(/[df]$/i, ""));
  if (Number.isNaN(number)) return "is not a number, which the template's Type asks for";
  if (isList) return undefined;
  const [least, most] = [bound(declaration, "MinValue"), bound(declaration, "MaxValue")];
  if (number < least) return `is below the template's MinValue of ${least}`;
  return number > most ? `is above the template's MaxValue of ${most}` : undefined;
}

function outsideLength(declaration: Value | undefined, item: string): string | undefined {
  const [least, most] = [bound(declaration, "MinLength"), bound(declaration, "MaxLength")];
  if (item.length < least) return `is shorter than the template's MinLength of ${least}`;
  return [...item].length > most ? `is longer than the template's MaxLength of ${most}` : undefined;
}

/** NaN, which nothing is above or below, if there is none. */
function bound(declaration: Value | undefined, name: string): number {
  return Number(textOf(entryOf(declaration, name)) || NaN);
}
