// AWS goes on listing an error after the secret that it quotes has left the program.
import type { Fleet } from "@aws-sdk/client-appstream";
import { literally } from "../../../provider/host/patterns";
import { learnSecrets, MASK, redact } from "../../../provider/host/secrets";
import type { FleetError } from "../args";

/** What `live` has in place of each mask, if it is the same message. */
function unmasked(stored: string, live: string): string[] {
  const literals = stored.split(MASK).map(literally);
  return new RegExp(`^${literals.join("(.+?)")}$`, "s").exec(live)?.slice(1) ?? [];
}

/** Has this run mask whatever an earlier one masked in the errors that the fleet still lists. */
export function recallSecrets({ FleetErrors = [], ...settings }: Fleet, stored: FleetError[] = []): void {
  const messages = stored.map(({ errorMessage }) => errorMessage);
  const secrets = FleetErrors.map(({ ErrorMessage = "" }) => ErrorMessage)
    // What this run masks already may be a piece of an ARN, which as a secret of its own would be masked in prose too.
    .filter((live) => !messages.includes(live) && !messages.includes(redact(live)))
    .flatMap((live) => messages.flatMap((message) => unmasked(message, live)))
    // A new error may have the same words. Whether a value in use is secret is for the inputs to say.
    .filter((text) => !JSON.stringify(settings).includes(JSON.stringify(text)));
  learnSecrets({ secrets }, [["secrets"]]);
}
