import type { Fields } from "./result.js";

/** The operator's log. Give it ids and causes, never pay, questions or ticket text. */
export interface Log {
  info(fields: Fields, message: string): void;
  warn(fields: Fields, message: string): void;
  error(fields: Fields, message: string): void;
}
