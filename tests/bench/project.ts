import { Project, type ProjectOptions } from "../support";

/** A project that starts as a user's does, without the shortcut that tests take to load the Pulumi SDK. */
export function openProject(options: ProjectOptions): Promise<Project> {
  return Project.create({ ...options, env: { NODE_OPTIONS: undefined, ...options.env } });
}
