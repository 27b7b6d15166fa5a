import { Project, type ProjectOptions } from "../support";

/** A project that runs as a user's does: no event log, and not the shortcut that tests take to load the Pulumi SDK. */
export function openProject(options: ProjectOptions): Promise<Project> {
  return Project.create({ eventLog: false, ...options, env: { NODE_OPTIONS: undefined, ...options.env } });
}
