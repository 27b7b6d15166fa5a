// Pulumi's passphrase encryption, so that tests can write secret config and read secret state without a CLI run.
import { createCipheriv, createDecipheriv, pbkdf2Sync, randomBytes } from "node:crypto";

export const PASSPHRASE = "test";
/** What `pulumi stack init` wrote for that passphrase. */
export const ENCRYPTION_SALT = "v1:jmyrBRI2yWo=:v1:y/Rh/A9n/7Qx2x7i:yHVLtU6R4HcjySbhZzjd0B/W57aq5Q==";

const TAG_BYTES = 16;
const fields = (text: string) => text.split(":").map((field) => Buffer.from(field, "base64"));

let derivedKey: Buffer;
const key = () => (derivedKey ??= pbkdf2Sync(PASSPHRASE, fields(ENCRYPTION_SALT)[1], 1_000_000, 32, "sha256"));

export function encrypt(text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", key(), nonce);
  const sealed = Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()]);
  return `v1:${nonce.toString("base64")}:${sealed.toString("base64")}`;
}

export function decrypt(ciphertext: string): string {
  const [, nonce, sealed] = fields(ciphertext);
  const decipher = createDecipheriv("aes-256-gcm", key(), nonce).setAuthTag(sealed.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(sealed.subarray(0, -TAG_BYTES)), decipher.final()]).toString();
}
