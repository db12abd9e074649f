import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

// A link of the hash chain is never stored: only the conversation's text can bring it back.
const keyOf = (link: string) => hash("sha256", `key ${link}`, "buffer");

/** A name for something at this link, from which the link cannot be found. */
export const derived = (purpose: string, link: string): string =>
  hash("sha256", `${purpose} ${link}`, "base64url").slice(0, 32);

export function seal(link: string, value: unknown): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyOf(link), nonce);
  return Buffer.concat([nonce, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()]);
}

export function unseal(link: string, sealed: Buffer): unknown {
  const decipher = createDecipheriv(CIPHER, keyOf(link), sealed.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
  return JSON.parse(
    Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString(),
  );
}
