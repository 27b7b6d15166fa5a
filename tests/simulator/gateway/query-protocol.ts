import { randomUUID } from "node:crypto";
import type { Exchange } from "./wire";

export function queryExchange(form: URLSearchParams, namespace: string): Exchange {
  const { Action: action, Version, ...input } = decodeForm(form);
  const requestId = randomUUID();
  const reply = (status: number, root: string, content: object) => ({
    status,
    headers: { "content-type": "text/xml", "x-amzn-requestid": requestId },
    body: `<${root} xmlns="${namespace}">${toXml(content)}</${root}>`,
  });
  return {
    action,
    input,
    succeed: (result) =>
      reply(200, `${action}Response`, { [`${action}Result`]: result, ResponseMetadata: { RequestId: requestId } }),
    fail: ({ status, code, message }) =>
      reply(status, "ErrorResponse", {
        Error: { Type: status < 500 ? "Sender" : "Receiver", Code: code, Message: message },
        RequestId: requestId,
      }),
  };
}

/** `A.member.1.B=x` becomes `{ A: [{ B: "x" }] }`. */
function decodeForm(form: URLSearchParams): any {
  const root = {};
  for (const [key, value] of form) {
    const path = key.split(/\.member(?=\.\d)\.|\./).map((step) => (/^\d+$/.test(step) ? Number(step) - 1 : step));
    let node: any = root;
    path.forEach((step, depth) => {
      if (depth === path.length - 1) node[step] = value;
      else if (Object.hasOwn(node, step)) node = node[step];
      else node = node[step] = typeof path[depth + 1] === "number" ? [] : {};
    });
  }
  return root;
}

export function toXml(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value.map((item) => `<member>${toXml(item)}</member>`).join("");
  if (value instanceof Map) return [...value].map(([key, value]) => toXml({ entry: { key, value } })).join("");
  if (typeof value !== "object") return String(value).replace(/[&<>"\r]/g, (character) => ENTITIES[character]);
  return Object.entries(value!)
    .filter(([, member]) => member !== undefined && member !== null)
    .map(([name, member]) => `<${name}>${toXml(member)}</${name}>`)
    .join("");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#xD;" };
