export type Verb = "create" | "update" | "destroy";

/** What an update does to a program's input. */
export const edited = <Input>(input: Input): Input =>
  JSON.parse(JSON.stringify(input).replaceAll("version-1", "version-2"));

export interface Command {
  done: Promise<{ code: number | null; output: string }>;
  kill(): void;
}

/** One program with its own state, run by Pulumi or by OpenTofu. */
export interface Deployment {
  /** Does the untimed work, and returns the way to start the timed command. */
  prepare(verb: Verb): Promise<() => Command>;
  close(): Promise<void>;
}

/** A tool with its settings, and the programs that it runs at once. */
export interface Contender {
  settings: string;
  open(endpoint: string): Promise<Deployment[]>;
}
