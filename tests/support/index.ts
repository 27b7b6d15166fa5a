export { type Libraries, Project, type ProjectOptions, type StoredResource } from "./project";
export type { Diagnostic, Result, Step } from "./result";
export type { Run } from "./run";
