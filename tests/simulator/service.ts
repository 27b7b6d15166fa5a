/** One decoded API call. */
export interface Call {
  action: string;
  /** The request in the SDK's shape. Query-protocol scalars stay strings; an empty list arrives as `[]` or `""`. */
  input: any;
  /** The caller's account and region, from the request's signature. */
  account: string;
  region: string;
}

/** A refusal, sent in the service's own error format. */
export class AwsError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

/**
 * One simulated API. It keeps no timers: each call first brings its state up to `Date.now()`,
 * so it behaves alike in real time and on fake timers.
 */
export interface Service {
  /** The SigV4 signing name. */
  signingName: string;
  /** Query services take forms and answer XML; `version` separates APIs that share a signing name. */
  wire:
    | { protocol: "query"; version: string; namespace: string }
    | { protocol: "json"; targetPrefix: string }
    | { protocol: "s3" };
  /** Returns the result in the SDK's shape (arrays, Dates, numbers), or throws an `AwsError`. */
  handle(call: Call): object;
}
