// `npm run reference`: writes docs/reference.md from the doc comments of the built package.
import { writeFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

const CHECKOUT = path.join(__dirname, "..");
const CLASSES = [
  "StackSet",
  "StackInstances",
  "StackSetInstance",
  "StackSetDeployment",
  "AutoScalingGroup",
  "AppStreamFleet",
];

export function reference(): string {
  const entry = path.join(CHECKOUT, "dist/index.d.ts");
  const program = ts.createProgram([entry], { strict: true, types: [], module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  const exported = new Map(
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!)
      .map((symbol) => [symbol.name, checker.getAliasedSymbol(symbol)]),
  );
  const docOf = (symbol: ts.Symbol) =>
    ts
      .displayPartsToString(symbol.getDocumentationComment(checker))
      .replace(/\{@link (\w+)\s*\}/g, "`$1`")
      .replace(/\s+/g, " ");
  const membersOf = (name: string) => checker.getDeclaredTypeOfSymbol(exported.get(name)!).getProperties();
  const isOurs = ({ declarations }: ts.Symbol) =>
    !declarations?.[0]?.getSourceFile().fileName.includes("/node_modules/@pulumi/");

  /** The type as it is written, less Pulumi's wrappers. */
  function typeOf(symbol: ts.Symbol): string {
    const print = (node: ts.Node): string => {
      const [inner] = ts.isTypeReferenceNode(node) ? (node.typeArguments ?? []) : [];
      if (inner && /^(pulumi\.)?(Input|Output|Unwrap|OneOf)</.test(node.getText())) return print(inner);
      if (ts.isUnionTypeNode(node))
        return node.types
          .map(print)
          .filter((part) => part !== "undefined")
          .join(" | ");
      if (ts.isTypeLiteralNode(node) || node.getText().startsWith("Block<"))
        return ts.isTypeLiteralNode(node)
          ? `{ ${node.members.map((member) => `${member.name?.getText()}: ${print((member as ts.PropertySignature).type!)}`).join(", ")} }`
          : "object";
      if (ts.isArrayTypeNode(node))
        return /^[^{]* \| /.test(print(node.elementType))
          ? `(${print(node.elementType)})[]`
          : `${print(node.elementType)}[]`;
      return inner
        ? `${node.getText().split("<")[0]}<${(node as ts.TypeReferenceNode).typeArguments!.map(print).join(", ")}>`
        : node.getText();
    };
    return print((symbol.declarations![0] as ts.PropertySignature).type!);
  }

  const blocks = new Set<string>();
  const item = (symbol: ts.Symbol, isInput = true) => {
    const type = typeOf(symbol);
    for (const word of type.match(/\b[A-Z]\w+/g) ?? [])
      if (exported.has(word) && !CLASSES.includes(word)) blocks.add(word);
    const required = isInput && !(symbol.flags & ts.SymbolFlags.Optional) ? ", required" : "";
    return `- \`${symbol.name}\` (\`${type}\`${required})${docOf(symbol) && `: ${docOf(symbol)}`}`;
  };
  const sections = CLASSES.map((name) => {
    const inputs = membersOf(`${name}Args`);
    const isInput = (output: ts.Symbol) => inputs.some((input) => input.name === output.name);
    const outputs = membersOf(name).filter((member) => isOurs(member) && !isInput(member));
    const own =
      name === "StackSetDeployment" ? inputs.filter((input) => !membersOf("StackSetArgs").includes(input)) : inputs;
    return [
      `## ${name}`,
      docOf(exported.get(name)!),
      "### Inputs",
      own.map((input) => item(input)).join("\n"),
      "### Outputs",
      outputs.map((output) => item(output, false)).join("\n"),
    ].join("\n\n");
  });
  // A set's loop also visits what is added on the way.
  for (const name of blocks) {
    const members = exported.get(name)!.flags & ts.SymbolFlags.Interface ? membersOf(name) : [];
    const list = members.map((member) => item(member, /Input</.test(member.declarations![0]!.getText())));
    sections.push([`## ${name}`, docOf(exported.get(name)!), list.join("\n")].filter(Boolean).join("\n\n"));
  }
  const opening =
    "This page is written by `npm run reference`. Each input also takes a Pulumi output, and most are repeated as outputs.";
  return `# Reference\n\n${opening}\n\n${sections.join("\n\n")}\n`;
}

if (require.main === module) writeFileSync(path.join(CHECKOUT, "docs/reference.md"), reference());
