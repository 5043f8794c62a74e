// A reader that lacks a detail throws its question as a `ToolError`, and a filler asks it.
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import { unreadable } from "../../calendar/date-forms.js";

export const WHICH_DATES = 'Which dates? Say, for example, "next Monday" or "2 to 6 March".';

export function whichType(said: string | undefined, types: readonly string[]): ToolError {
  const unknown = said ? `None of your leave types is called "${escapeMarkdown(said)}". ` : "";
  return unreadable(`${unknown}Which type of leave: ${escapeMarkdown(types.join(", "))}?`);
}

/** What `read` gives, or the question that it raises. */
export function attempt<T>(read: () => T): T | ToolError {
  try {
    return read();
  } catch (error) {
    if (error instanceof ToolError) return error;
    throw error;
  }
}

/** What `read` gives, or its question as a filler's answer. */
export async function orQuestion<T>(read: () => Promise<T>): Promise<T | { ask: string }> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof ToolError) return { ask: error.message };
    throw error;
  }
}
