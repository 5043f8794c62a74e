import { StorageError } from "../common/errors.js";

export const DISK_FULL = "The database's disk is full. The operator needs to free some space.";
export const NO_ANSWER = "The database is not answering. Try again in a moment.";
export const BUSY = "The database is busy with other work. Try again in a moment.";

/** By the code of SQLite, of PostgreSQL or of the operating system. */
const CAUSES: [RegExp, string][] = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT|53100)$/, DISK_FULL],
  [
    /^(SQLITE_IOERR|EFBIG|58030)/,
    "The database cannot be written: its disk is full, over its quota or failing.",
  ],
  [/^(SQLITE_READONLY|EROFS|25006)/, "The database is read-only, and hrdesk needs to write to it."],
  [/^(SQLITE_BUSY|(55P03|57014|40P01|53300)$)/, BUSY],
  [/^(57P0\d|25P03|08\w{3}|ECONNRESET|EPIPE|ETIMEDOUT)$/, NO_ANSWER],
];

/** A failure of the storage itself, in words that anyone may be shown. Any other is left as it is. */
export function explained(cause: unknown): unknown {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  if (code === "42501" || code === "3F000") {
    const grant = /for database/.test(message)
      ? "CREATE ON DATABASE"
      : /schema/.test(message)
        ? "USAGE, CREATE ON SCHEMA"
        : "ALL ON ALL TABLES IN SCHEMA";
    return new StorageError(`PostgreSQL says "${message}". hrdesk's role needs GRANT ${grant}.`, {
      cause,
    });
  }
  const [, words] = CAUSES.find(([codes]) => codes.test(code)) ?? [];
  return words ? new StorageError(words, { cause }) : cause;
}

/** For the operator, at start: what stopped the database from opening, and which setting to change. */
export function whyNotOpened(error: unknown, setting: string): string {
  const unanswered = error instanceof StorageError && error.message === NO_ANSWER;
  if (error instanceof StorageError && !unanswered) return error.message;
  const { message, code } = (unanswered ? error.cause : error) as NodeJS.ErrnoException;
  return `The database cannot be opened: ${message || code}. ${adviceOn(message, setting)}`;
}

function adviceOn(message: string, setting: string): string {
  if (/altnames/.test(message))
    return `Put the certificate's host name in ${setting}, or use sslmode=verify-ca with sslrootcert to check only who signed it.`;
  if (/certificate/i.test(message))
    return `Unlike psql, hrdesk checks the server's certificate under sslmode=require. Add sslrootcert=<your CA's file> to ${setting}, or use sslmode=no-verify to encrypt without the check.`;
  return /SSL|no encryption/.test(message) ? `Check sslmode in ${setting}.` : `Check ${setting}.`;
}
