// Calls that take no token, so that the SDK's second try could do their work twice.
import { aroundEachTry } from "./clients";
import { wasRefused } from "./errors";

/**
 * Once a try of the command has gone unanswered, each further try looks for its result before it is sent, and again
 * if it is refused.
 * @param findReply Gives the reply that a try sent at this time would have had, if it arrived.
 */
export function unlessAlreadyDone<Command extends Parameters<typeof aroundEachTry>[0]>(
  command: Command,
  findReply: (sentAt: number) => Promise<object | undefined>,
): Command {
  let unansweredSince: number | undefined;
  const earlierResult = async () => {
    const reply = unansweredSince === undefined ? undefined : await findReply(unansweredSince);
    return reply && { output: { ...reply, $metadata: {} }, response: undefined };
  };
  return aroundEachTry(command, "unlessAlreadyDone", (next) => async (args) => {
    const earlier = await earlierResult();
    if (earlier) return earlier;
    const sentAt = Date.now();
    return next(args).catch(async (error: unknown) => {
      const late = wasRefused(error) && (await earlierResult());
      if (late) return late;
      if (!wasRefused(error)) unansweredSince ??= sentAt;
      throw error;
    });
  });
}
