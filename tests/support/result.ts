export interface Step {
  name: string;
  type: string;
  /** same, create, update, delete, replace, create-replacement, delete-replaced… In a refresh, what it found. */
  op: string;
  /** The engine's view of the resource: `inputs`, `outputs`, `id`… Secrets are masked. */
  old: any;
  new: any;
  failed: boolean;
}

export interface Diagnostic {
  /** The resource's name, if the message belongs to one. */
  name?: string;
  /** info, info#err (a plugin's stderr), warning or error. */
  severity: string;
  message: string;
  /** A status, shown on the resource's row until the next replaces it. */
  ephemeral: boolean;
}

export const nameOf = (urn: string) => urn.split("::").slice(3).join("::");

/** The stack and default providers are in every program; tests are about the rest. */
export const isDeclared = ({ type, urn }: { type: string; urn: string }) =>
  type !== "pulumi:pulumi:Stack" && !(type.startsWith("pulumi:providers:") && /^default(_|$)/.test(nameOf(urn)));

/** What one CLI run did. */
export class Result {
  /** In the order they started. */
  readonly steps: Step[] = [];
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    /** Null if the run was killed. */
    readonly code: number | null,
    /** Standard output and standard error, interleaved. */
    readonly output: string,
    events: any[],
  ) {
    for (const { diagnosticEvent, resourcePreEvent, resOutputsEvent, resOpFailedEvent } of events) {
      if (diagnosticEvent && diagnosticEvent.severity !== "debug") {
        const { urn, severity, message, ephemeral = false } = diagnosticEvent;
        this.diagnostics.push({ name: urn && nameOf(urn), severity, message: message.trim(), ephemeral });
      }
      const metadata = (resourcePreEvent ?? resOutputsEvent ?? resOpFailedEvent)?.metadata;
      if (!metadata || !isDeclared(metadata)) continue;
      const { urn, type, op, old } = metadata;
      const step = { name: nameOf(urn), type, op, old, new: metadata.new, failed: Boolean(resOpFailedEvent) };
      const started = this.steps.findLast(
        (other) => other.name === step.name && other.type === type && [op, "refresh"].includes(other.op),
      );
      if (started && !resourcePreEvent) Object.assign(started, step);
      else this.steps.push(step);
    }
  }

  /** Resource name to create, update, replace or delete, whether or not that succeeded. `{}` means no changes. */
  get changes(): Record<string, string> {
    const changed = this.steps.filter(({ op }) => op !== "same" && op !== "refresh");
    return Object.fromEntries(changed.map(({ name, op }) => [name, op.includes("replace") ? "replace" : op]));
  }

  /** The names of the resources whose step failed, sorted. A failure in check or diff comes before any step. */
  get failed(): string[] {
    return this.steps
      .filter((step) => step.failed)
      .map((step) => step.name)
      .sort();
  }

  /** The errors of one resource, or of all, one to a line. */
  errors(name?: string): string {
    return this.messages(name, (each) => each.severity === "error").join("\n");
  }

  /** The warnings of one resource, or of all, one to a line. */
  warnings(name?: string): string {
    return this.messages(name, (each) => each.severity === "warning").join("\n");
  }

  /** The lines of information that stay, of one resource or of all, one to a line. */
  information(name?: string): string {
    return this.messages(name, (each) => each.severity === "info" && !each.ephemeral).join("\n");
  }

  /** The progress messages of one resource, or of all, in order. */
  statuses(name?: string): string[] {
    return this.messages(name, (each) => each.ephemeral);
  }

  private messages(name: string | undefined, matches: (diagnostic: Diagnostic) => boolean): string[] {
    return this.diagnostics
      .filter((each) => matches(each) && (name === undefined || each.name === name))
      .map((each) => each.message);
  }
}
