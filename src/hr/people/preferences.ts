import { nameKey } from "./employee.js";

// Every preference is sent to the model on every turn.
export const MAX_PREFERENCES = 12;
export const MAX_NAME_LENGTH = 40;
export const MAX_VALUE_LENGTH = 120;

export interface Preferences {
  /** Values by name, in the order of the names. */
  of(employeeId: string): Promise<Map<string, string>>;
  /** Keeps other writers from this person's preferences until the current write ends. */
  hold(employeeId: string): Promise<void>;
  set(employeeId: string, name: string, value: string): Promise<void>;
  forget(employeeId: string, names: readonly string[]): Promise<void>;
}

/** "Date_format" and "preferred date format" are both "date format". */
export function preferenceName(given: string): string {
  return nameKey(given.replace(/[_-]/g, " ")).replace(/^preferred /, "");
}
