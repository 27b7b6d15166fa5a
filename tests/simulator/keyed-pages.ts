import { AwsError } from "./service";

const TOKEN_MARK = "after:";

/** One page in key order. The token is a position, so items that leave between pages hide no others. */
export function keyedPage<T>(
  items: Iterable<T>,
  keyOf: (item: T) => string,
  request: { token?: string; size: number; badTokenCode: string },
): { items: T[]; NextToken?: string } {
  const position = request.token ? Buffer.from(request.token, "base64url").toString() : undefined;
  if (position !== undefined && !position.startsWith(TOKEN_MARK)) {
    throw new AwsError(request.badTokenCode, "The NextToken value is not valid.");
  }
  const remaining = [...items]
    .map((item) => ({ item, key: TOKEN_MARK + keyOf(item) }))
    .filter(({ key }) => position === undefined || key > position)
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const page = remaining.slice(0, request.size);
  return {
    items: page.map(({ item }) => item),
    NextToken: remaining.length > page.length ? Buffer.from(page.at(-1)!.key).toString("base64url") : undefined,
  };
}
