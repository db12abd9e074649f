import { hash, randomBytes, timingSafeEqual } from "node:crypto";

// The secret that lets a caller spend a stored key. Its shape finds it in any text, also once it has been replaced.
const PREFIX = "pith-secret-";
const DIGITS = 40;
export const SECRETS = new RegExp(`${PREFIX}[0-9a-f]{${DIGITS}}`, "g");

export const newSecret = (): string => PREFIX + randomBytes(DIGITS / 2).toString("hex");

export const secretsIn = (text: string): string[] => text.match(SECRETS) ?? [];

export const showsSecret = (text: string, secret: string): boolean =>
  secretsIn(text).some((shown) => timingSafeEqual(hash("sha256", shown, "buffer"), hash("sha256", secret, "buffer")));

export const secretsHidden = (text: string): string => text.replace(SECRETS, `${PREFIX}…`);

/** Overwrites each secret in place, and says whether there was one. An agent may print its own settings. */
export function blankSecrets(bytes: Buffer): boolean {
  let found = false;
  for (let at = bytes.indexOf(PREFIX); at >= 0; at = bytes.indexOf(PREFIX, at + PREFIX.length)) {
    const end = at + PREFIX.length + DIGITS;
    if (!secretsIn(bytes.toString("latin1", at, end)).length) continue;
    bytes.fill("*", at + PREFIX.length, end);
    found = true;
  }
  return found;
}
