// Writes the table of resource types from AWS's specification, which is too slow and too large to load in a preview.
// Run `npm run resource-types` after updating @aws-cdk/aws-service-spec.
import { loadAwsServiceSpecSync } from "@aws-cdk/aws-service-spec";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const TABLE_FILE = join(__dirname, "../resources/stack-sets/host/template/resource-types.generated.ts");

export function tableSource(): string {
  const rows = loadAwsServiceSpecSync()
    .all("resource")
    .map((resource) => {
      const properties = Object.entries(resource.properties);
      const where = (test: (property: (typeof properties)[number][1]) => boolean) =>
        properties.filter(([, property]) => test(property)).map(([name]) => name);
      const isMarked = (scrutiny?: string) => scrutiny !== undefined && scrutiny !== "None";
      const nested = (resource.additionalReplacementProperties ?? []).map((path) => path.join("."));
      const columns = [
        [resource.cloudFormationType],
        [...(resource.isStateful ? ["data"] : []), ...(isMarked(resource.scrutinizable) ? ["permissions"] : [])],
        [...where(({ causesReplacement }) => causesReplacement === "yes"), ...nested],
        where(({ causesReplacement }) => causesReplacement === "maybe"),
        where(({ scrutinizable }) => isMarked(scrutinizable)),
      ];
      return columns.map((names) => [...new Set(names)].sort().join(" ")).join("|");
    });
  return `// Written by \`npm run resource-types\` from @aws-cdk/aws-service-spec (Apache-2.0, Amazon.com, Inc.). Do not edit.
// type | marks | properties that replace it | properties that may | properties that hold permissions
export const RESOURCE_TYPES: string = \`
${rows.sort().join("\n")}
\`;
`;
}

if (require.main === module) writeFileSync(TABLE_FILE, tableSource());
