// AWS repeats an ARN in pieces: the account or the name alone, or both in an ARN of another kind, such as assumed-role.
const ARN = /^arn:[\w-]+:(?<service>[\w-]+):[\w-]*:(?<account>\d{12}|aws|):(?<resource>\S+)$/;
/** The tail of a stack set's ARN. */
const SET_ID = /^[a-zA-Z][a-zA-Z\d-]*:[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** What an ARN or a stack set's id calls its subject. Other text has no names. */
export function namesInArn(text: string): string[] {
  if (SET_ID.test(text)) return text.split(":");
  const { service, resource = "" } = ARN.exec(text)?.groups ?? {};
  const segments = resource.split(/[/:]/);
  // The first segment is the kind of resource, except in S3. In IAM, a path follows it.
  const names = service === "s3" ? segments : segments.slice(service === "iam" || segments.length === 1 ? -1 : 1);
  // Versions and wildcards name nothing.
  return names.filter((name) => /[a-z]|\d{4}/i.test(name));
}

/** Whether what lies between these two texts stands where AWS writes a name, and not as a word of a sentence. */
export function standsAsName(before: string, after: string): boolean {
  return /(?:[/'"[]|\b(?:[Rr]ole|[Ss]tack ?[Ss]et)[ :-]+)$/.test(before) || /^:[\da-f]{8}-/.test(after);
}
