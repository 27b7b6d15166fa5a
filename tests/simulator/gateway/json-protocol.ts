import { randomUUID } from "node:crypto";
import type { Exchange } from "./wire";

export function jsonExchange(action: string, body: string): Exchange {
  const reply = (status: number, content: object) => ({
    status,
    headers: { "content-type": "application/x-amz-json-1.1", "x-amzn-requestid": randomUUID() },
    body: JSON.stringify(content, datesAsEpochSeconds),
  });
  return {
    action,
    input: JSON.parse(body || "{}"),
    succeed: (result) => reply(200, result),
    fail: ({ status, code, message }) => reply(status, { __type: code, Message: message }),
  };
}

function datesAsEpochSeconds(this: any, key: string, value: unknown) {
  return this[key] instanceof Date ? this[key].getTime() / 1000 : value;
}
