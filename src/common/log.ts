import { inspect } from "node:util";
import type { Fields } from "./json.js";

/** The operator's log. Give it ids and causes, never what a user wrote or a tool returned. */
export interface Log {
  info(fields: Fields, message: string): void;
  warn(fields: Fields, message: string): void;
  error(fields: Fields, message: string): void;
}

/** The stack or value for the log, less any password in a URL. */
export function describeError(error: unknown): string {
  const text = error instanceof Error ? (error.stack ?? error.message) : inspect(error);
  return text.slice(0, 4000).replace(/(:\/\/[^\s:/]+):[^\s@]+@/g, "$1:***@");
}
