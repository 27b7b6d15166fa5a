// AWS repeats an ARN in pieces: the account or the name alone, or both in an ARN of another kind, such as assumed-role.
import { remember } from "../collections";
import { asWholeWords, literally } from "../engine/patterns";
import type { CompoundKind } from "../engine/secrets";

const ARN = /^arn:[\w-]+:(?<service>[\w-]+):[\w-]*:(?<account>\d{12}|aws|):(?<resource>\S+)$/;
/** The tail of a stack set's ARN. */
const SET_ID = /^[a-zA-Z][a-zA-Z\d-]*:[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

export const arns: CompoundKind = { namesIn, piecesOf };

function namesIn(text: string): string[] {
  if (SET_ID.test(text)) return text.split(":");
  const { service, resource = "" } = ARN.exec(text)?.groups ?? {};
  const segments = resource.split(/[/:]/);
  // The first segment is the kind of resource, except in S3. In IAM, a path follows it.
  const names = service === "s3" ? segments : segments.slice(service === "iam" || segments.length === 1 ? -1 : 1);
  // Versions and wildcards name nothing.
  return names.filter((name) => /[a-z]|\d{4}/i.test(name));
}

const NAME_COMES_NEXT = /[/'"[]|\b(?:[Rr]ole|[Ss]tack ?[Ss]et)[ :-]+/.source;

const partsByText = new Map<string, string[]>();

function partsOf(text: string): string[] {
  return remember(partsByText, text, () => [
    ...(ARN.exec(text)?.groups?.account?.match(/\d+/) ?? []),
    ...namesIn(text),
  ]);
}

function piecesOf(texts: Iterable<string>, message: string): RegExp {
  // A pattern for every secret of a large stack takes seconds to compile.
  const quoted = new Set<string>();
  for (const text of texts) for (const part of partsOf(text)) if (message.includes(part)) quoted.add(part);
  const parts = [...quoted].sort((a, b) => b.length - a.length);
  const patterns = parts.map((part) => {
    // A name such as "deploy" or "Admin" is also a word of prose, so it counts only where it stands as a name.
    const isWord = /^[A-Z]?[a-z]+$|^[A-Z]+$/.test(part);
    const exact = literally(part);
    return isWord ? `(?<=${NAME_COMES_NEXT})${exact}|${exact}(?=:[\\da-f]{8}-)` : exact;
  });
  // Hyphens end a word here, since a set's stacks are named StackSet-<name>-<uuid>.
  return asWholeWords(patterns, "[a-zA-Z0-9]");
}
