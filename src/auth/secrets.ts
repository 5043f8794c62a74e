import { createHash, randomBytes } from "node:crypto";

/** Lets secret scanners, and our own sign-in, tell an API token from anything else. */
export const TOKEN_PREFIX = "hrd_";

export function newSecret(prefix = ""): string {
  return prefix + randomBytes(32).toString("base64url");
}

/** A secret has 256 random bits, so its hash needs neither salt nor stretching. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
