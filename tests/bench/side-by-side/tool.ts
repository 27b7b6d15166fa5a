export type Verb = "create" | "destroy";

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
