import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["**/dist", "**/node_modules", ".cache", "docs/api"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      "no-undef": "off",
      // A class takes its outputs from an interface of the same name. The SDK fills them in.
      "@typescript-eslint/no-unsafe-declaration-merging": "off",
      "@typescript-eslint/no-empty-object-type": ["error", { allowInterfaces: "with-single-extends" }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["index.ts", "host.ts", "provider/**/*.ts", "resources/**/*.ts"],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["provider/**/*.ts"],
    rules: { "no-restricted-imports": ["error", { patterns: ["**/resources/**"] }] },
  },
  {
    files: ["resources/**/*.ts"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "/provider/(?!(aws|program)$)", message: "Use the core's public entries." }] },
      ],
    },
  },
  {
    files: ["tests/simulator/**/*.ts"],
    rules: {
      "no-restricted-imports": ["error", { patterns: ["**/provider/**", "**/resources/**", "pulumi-aws-orderly*"] }],
    },
  },
  {
    files: ["tests/**", "**/*.js", "**/*.cjs"],
    rules: { "@typescript-eslint/no-explicit-any": "off", "@typescript-eslint/no-require-imports": "off" },
  },
);
