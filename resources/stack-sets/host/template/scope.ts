// What a name stands for in one version of a template: a parameter, a pseudo parameter, a mapping or a resource.
import { UNKNOWN } from "../../../../provider";
import { MASKED } from "../operations/parameters";
import { factOf, type Ask, type Parameters, type Question, type Stack } from "./per-kind";
import { Deferred, type Budget, type Resolved } from "./resolved";
import { entriesOf, entryOf, isMapping, textOf, Unquoted, type Mapping, type Value } from "./values";

export class Scope {
  /** The parameters of an SSM type that were looked at. */
  readonly ssmParameters = new Set<string>();
  private readonly facts = new Map<string, Question<string | undefined>>();

  constructor(
    readonly content: Mapping,
    private readonly parameters: Parameters | undefined,
    private readonly overridesOf: (stack: Stack) => Parameters | undefined,
    private readonly stacks: readonly Stack[],
    readonly budget: Budget,
  ) {}

  entry(section: string, name: string): Value | undefined {
    return entryOf(entryOf(this.content, section), name);
  }

  /** @param knowsPlace Whether to fill in the account and the region, which makes each stack a kind of its own. */
  ref(name: string, ask: Ask, knowsPlace: boolean): Resolved {
    const fact = (read: (stack: Stack) => string | undefined) =>
      ask(this.facts.getOrInsertComputed(name, () => factOf(this.stacks, read)));
    if (name === "AWS::NoValue") return undefined;
    if (name === "AWS::AccountId" && knowsPlace) return fact(({ account }) => account) ?? new Deferred(name);
    if (name === "AWS::Region" && knowsPlace) return fact(({ region }) => region) ?? new Deferred(name);
    if (name === "AWS::Partition") return fact(({ region }) => partitionOf(region)?.name) ?? new Deferred(name);
    if (name === "AWS::URLSuffix") return fact(({ region }) => partitionOf(region)?.suffix) ?? new Deferred(name);
    if (name.startsWith("AWS::")) return new Deferred(name);

    const declaration = this.entry("Parameters", name);
    if (declaration === undefined) return new Deferred("resource", [name]);
    const given = fact((stack) => valueIn(this.overridesOf(stack), name) ?? valueIn(this.parameters, name));
    const value = given ?? textOf(entryOf(declaration, "Default"));
    if (value === UNKNOWN) return new Deferred("unknown");
    const type = textOf(entryOf(declaration, "Type")) ?? "";
    const isSsm = type.startsWith("AWS::SSM::Parameter::Value");
    if (isSsm) this.ssmParameters.add(name);
    if (value === undefined || value === MASKED) return new Deferred("parameter", [name]);
    if (isSsm) return new Deferred("ssm", [value]);
    if (!/^(CommaDelimitedList|List<)/.test(type)) return value;
    this.budget.spend(value.length);
    return value.split(",").map((item) => item.trim());
  }

  /** What a path of keys leads to in Mappings. Under a key that is not known, all that it might lead to. */
  findInMap(keys: readonly Resolved[], within = entryOf(this.content, "Mappings")): Resolved {
    this.budget.spend();
    const [key, ...rest] = keys;
    if (keys.length > 0 && typeof key === "string") {
      // An account id with a leading zero is often a key without quotes.
      const found = entryOf(within, key) ?? entryOf(within, new Unquoted(key, "").asKey);
      return found === undefined ? undefined : this.findInMap(rest, found);
    }
    if (Array.isArray(within)) return within.map((item) => this.findInMap(rest, item));
    if (!isMapping(within)) return textOf(within);
    return new Map(entriesOf(within).map(([name, item]) => [name, this.findInMap(rest, item)]));
  }
}

function valueIn(parameters: Parameters | undefined, name: string): string | undefined {
  if (typeof parameters === "string") return UNKNOWN;
  return parameters && Object.hasOwn(parameters, name) ? parameters[name]?.toString() : undefined;
}

const PARTITIONS = [
  { regions: /^cn-/, name: "aws-cn", suffix: "amazonaws.com.cn" },
  { regions: /^us-gov-/, name: "aws-us-gov", suffix: "amazonaws.com" },
  { regions: /^[a-z]{2}-[a-z]+-\d+$/, name: "aws", suffix: "amazonaws.com" },
];

function partitionOf(region = "") {
  return PARTITIONS.find(({ regions }) => regions.test(region));
}
