import type { AwsError } from "../service";

export interface WireRequest {
  method: string;
  path: string;
  /** Lower-case names. */
  headers: Record<string, string | string[] | undefined>;
  body: string;
}

export interface WireReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** What the caller gets: a reply, a broken connection, or silence. */
export type Outcome = WireReply | "reset" | "hang";

/** A decoded request, and how to answer it in the same protocol. */
export interface Exchange {
  action: string;
  input: any;
  succeed(result: object): WireReply;
  fail(error: AwsError): WireReply;
}
