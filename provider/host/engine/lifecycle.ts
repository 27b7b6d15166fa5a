// The contract between a resource's lifecycle and the host boundary.
import type { z } from "zod";
import type { Properties } from "../../shared/values";
import type { Preferences } from "../schedule/preferences";
import type { Task } from "../schedule/task";

/** One schema per input. An input that is not listed is refused. Names that start with `__` are hidden from users. */
export type Fields = Record<string, z.ZodType>;
/** The inputs that a set of fields yields once parsed. */
export type InputsOf<Shape extends Fields> = z.output<z.ZodObject<Shape>>;

/** A resource as state records it. Everything in it must be plain JSON; `undefined` is dropped. */
export interface Saved<Inputs, Outputs = object, Notes = undefined> {
  /** Fixed at creation. */
  id: string;
  /**
   * The inputs as they really stand: what was applied, with any drift that `read` found laid over it.
   * A diff compares these with the program's.
   */
  inputs: Inputs;
  /** Shown together with the inputs, and in place of any with the same name. */
  outputs: Outputs;
  /** The lifecycle's own memory. */
  notes?: Notes;
}

/** What another resource of the running program declares. */
export interface Claim {
  /** Its name in the program. */
  name: string;
  /** The inputs that its class lists under `claims`. Test each with `hasUnknown`: it may not have resolved yet. */
  inputs: Properties;
  /** What it has in state, once this run has seen that. Where `--target` skips it, those inputs may be older ones. */
  holds?: { id: string; place?: Place; inputs: Properties };
  /** Its create or update has failed, in this run or an earlier one, so it cannot take over what a delete keeps. */
  failed?: boolean;
  /** In a delete: this is the new half of the resource that is being deleted. */
  isReplacement?: boolean;
}

/** What every step of a lifecycle is told. */
export interface BaseContext {
  /** The resource's name in the program. */
  readonly name: string;
  readonly urn: string;
  /** Stands for this resource of this stack, and is the same in every run: for request tokens. */
  readonly owner: string;
  /** Like `owner`, but different on another backend, where a stack may have the same name: for ownership tags. */
  readonly creator: string;
  /** Stands for this stack in the same way. */
  readonly stackOwner: string;
  readonly preferences: Preferences;
  /** The program gave no name, so the resource's name is one that only it can have made. */
  readonly nameGenerated: boolean;
  /** The last create or update failed part-way. */
  readonly resuming: boolean;
  /** State has the inputs of the last change that succeeded, and not of one that failed part-way. */
  readonly hasGoodState: boolean;
  /** The last update failed, and the program has gone back to the inputs from before it. */
  readonly isRevert: boolean;
  /** The run is a preview. It is false in a refresh. */
  readonly isPreview: boolean;
  warn(message: string): void;
  /** Shows a line of information that stays. Name the resource in it, since `--diff` and `--json` do not. */
  inform(message: string): void;
  /** Whether `ignoreChanges` names this input or a part of it. */
  ignores(field: string): boolean;
  /** The program's inputs, with whatever `ignoreChanges` names taken from inputs that were just read. */
  keepIgnored<Live extends object>(live: Live): Live;
  /** Whether `ignoreChanges` named it in the run that wrote the resource's state. */
  wasIgnored(field: string): boolean;
  /** What the program's other resources of one type (`"<module>:<Class>"`) declare. Nothing, in a destroy. */
  claims(type: string): Claim[];
}

/** What `defaults` and `check` are told. During a preview, some inputs may be unknown. */
export interface CheckContext<Inputs, Session = unknown> extends BaseContext, Task {
  /** Opens the connection that these inputs give, to read. `undefined` while the connection's fields are unknown. */
  connect(inputs: Partial<Inputs>): Promise<Session | undefined>;
  /** The checked inputs of the last run. Absent for a new resource and for a replacement. */
  readonly previous?: Partial<Inputs>;
  /** For a replacement, the checked inputs of what it replaces. The engine withholds them under `--replace`. */
  readonly replaced?: Partial<Inputs>;
  /** The `import` option, while it still applies, or the id given to `get`. */
  readonly importId?: string;
  /** Whether the program sets this input, even if its value is not known yet. */
  isSet(field: keyof Inputs & string): boolean;
  /** Whether no part of this input is unknown. */
  isKnown(field: keyof Inputs & string): boolean;
  /** Refuses an input. Say what is wrong and what to do instead. */
  refuse(field: string, reason: string): void;
}

/** What `diff` is told. */
export interface DiffContext<Inputs, Session = unknown> extends BaseContext, Task {
  /** Connects to where state says that the resource lives, to read. `undefined` while the way there is unknown. */
  connect(): Promise<Session | undefined>;
  /** The inputs that differ from state, unknown ones included. */
  readonly changed: readonly (keyof Inputs & string)[];
  /** The changed inputs that replace the resource because the option `replaceOnChanges` names them. */
  readonly forced: readonly string[];
  readonly deleteBeforeReplace: boolean;
  /** Where state says that the resource lives. */
  readonly place?: Place;
  /** Whether no part of this input is unknown. An unknown input is absent, just as a removed one is. */
  isKnown(field: keyof Inputs & string): boolean;
}

/** What `create`, `adopt`, `read`, `update` and `delete` are told. Pass it as the task to queues and waits. */
export interface Context<State, Session = undefined> extends BaseContext, Task {
  /** The session that `connection.open` returned. */
  readonly session: Session;
  /** In an update: the inputs that differ from state. */
  readonly changed: readonly string[];
  /** In a delete that is part of a replacement: the new inputs. They are a later word than state's on how to delete. */
  readonly replacement?: Properties;
  /** In a delete: this is the old half of a replacement. */
  readonly replaced: boolean;
  /** In such a delete: where the new half lives, unless it is yet to be made. */
  readonly replacementPlace?: Place;
  /** In a create that is part of a replacement: the old half's state. The engine withholds it under `--replace`. */
  readonly replacing?: State;
  /** The last create or update of that old half failed part-way. */
  readonly replacingIncomplete?: boolean;
  /** Whether the claim's resource has finished taking over this very thing: the same id, in the same place. */
  isHeldBy(claim: Claim): boolean;
  /**
   * What state should hold if this call fails from here on. Call it as soon as something may exist in the cloud.
   * The next `pulumi up` then calls `update`, even if the program has not changed.
   */
  checkpoint(saved: State): void;
  /** Masks secrets in a service's text. Errors, warnings and progress are masked already; outputs need this. */
  redact(text: string): string;
}

/** Where a resource lives, such as its account. It is recorded at creation and handed back on every later call. */
export type Place = Record<string, string>;

/** A resource's behaviour. It runs in the provider process; pass it to `defineLifecycle`. */
export interface Lifecycle<Shape extends Fields, Outputs extends object, Notes = undefined, Session = undefined> {
  fields: Shape;
  /** Inputs whose change replaces the resource. */
  replaceOn?: readonly (keyof Shape & string)[];
  /** Inputs whose change only updates state, with no call to `update`. `operationPreferences` always is one. */
  stateOnly?: readonly (keyof Shape & string)[];
  /** The inputs that the id is made of. Their secrets are masked in it. Default: all but the connection's. */
  idFields?: readonly string[];
  /** For inputs where different values can mean the same. */
  equivalent?: { [Field in keyof InputsOf<Shape>]?: (a: InputsOf<Shape>[Field], b: InputsOf<Shape>[Field]) => boolean };
  /**
   * Names the resource when the program leaves `name` out. `suffix` is a hash of the stack, the resource and its
   * inputs, so a rerun after a crash finds its own leftover. The name is kept from then on.
   */
  generateName?(logicalName: string, suffix: string, inputs: Partial<InputsOf<Shape>>): string;
  /**
   * Fills in inputs that the program left out. It sees the valid ones; wholly unknown ones are absent.
   * A `name` that it returns, which may be `UNKNOWN`, takes the place of the generated one.
   */
  defaults?(
    inputs: Partial<InputsOf<Shape>>,
    context: CheckContext<InputsOf<Shape>, Session>,
  ): Partial<InputsOf<Shape>> | Promise<Partial<InputsOf<Shape>>>;
  /** Rules that span inputs, and warnings. It runs once each field is valid. It may be async, but checks run one by one. */
  check?(inputs: Partial<InputsOf<Shape>>, context: CheckContext<InputsOf<Shape>, Session>): unknown;
  /** Adds to the field-by-field comparison: `repair` asks for an update although no input changed. May throw. */
  diff?(
    saved: Saved<InputsOf<Shape>, Outputs, Notes>,
    inputs: Partial<InputsOf<Shape>>,
    context: DiffContext<InputsOf<Shape>, Session>,
  ): { repair?: boolean; replace?: string[] } | Promise<{ repair?: boolean; replace?: string[] }>;
  /** Brings state that an earlier release of this package wrote up to date. `incomplete` is its `context.resuming`. */
  migrate?(
    saved: Saved<Properties, Properties, unknown>,
    from: { format: number; incomplete: boolean },
  ): Saved<InputsOf<Shape>, Outputs, Notes>;
  /** How to reach the service. */
  connection?: {
    /** The inputs it reads. A change to one of them is verified by `open`, and otherwise only updates state. */
    fields: readonly (keyof Shape & string)[];
    /**
     * Must throw if the inputs lead somewhere else than `recorded`.
     * @param task Given if state does not show that this way has worked, to `retry` what may be too new to use.
     */
    open(inputs: InputsOf<Shape>, recorded?: Place, task?: Task): Promise<{ place: Place; session: Session }>;
    /** Hears of each resource in state as it is diffed, unless its way there is changing. */
    note?(inputs: InputsOf<Shape>, recorded: Place): void;
  };
  /** Makes the resource, and returns once it is ready. After a crash it runs again, with no memory of the first try. */
  create(
    inputs: InputsOf<Shape>,
    context: Context<Saved<InputsOf<Shape>, Outputs, Notes>, Session>,
  ): Promise<Saved<InputsOf<Shape>, Outputs, Notes>>;
  /**
   * For the `import` option and `get`: reads an existing resource, or returns `undefined`. Never writes.
   * Under `get` (`lookup`), required inputs may be missing.
   */
  adopt?(
    id: string,
    inputs: InputsOf<Shape>,
    context: Context<Saved<InputsOf<Shape>, Outputs, Notes>, Session> & { lookup: boolean },
  ): Promise<Saved<InputsOf<Shape>, Outputs, Notes> | undefined>;
  /** Returns `undefined` if the resource is gone. */
  read(
    saved: Saved<InputsOf<Shape>, Outputs, Notes>,
    context: Context<Saved<InputsOf<Shape>, Outputs, Notes>, Session>,
  ): Promise<Saved<InputsOf<Shape>, Outputs, Notes> | undefined>;
  /** Called when an input changed, `diff` asked for a repair, or the last create or update failed after a checkpoint. */
  update(
    saved: Saved<InputsOf<Shape>, Outputs, Notes>,
    inputs: InputsOf<Shape>,
    context: Context<Saved<InputsOf<Shape>, Outputs, Notes>, Session>,
  ): Promise<Saved<InputsOf<Shape>, Outputs, Notes>>;
  /** Must succeed if the resource is already gone. */
  delete(
    saved: Saved<InputsOf<Shape>, Outputs, Notes>,
    context: Context<Saved<InputsOf<Shape>, Outputs, Notes>, Session>,
  ): Promise<void>;
}

/** A lifecycle as the boundary handles it, with its own types erased. */
export type AnyLifecycle = Lifecycle<Fields, object, unknown, unknown>;
export type AnySaved = Saved<Properties, object, unknown>;
