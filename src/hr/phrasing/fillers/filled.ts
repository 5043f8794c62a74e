import type { Fields } from "../../../common/json.js";
import { latest } from "../../../common/text.js";
import type { Filled, Utterance } from "../../../pipeline/tool.js";

export type Filler = (utterance: Utterance) => Filled | Promise<Filled>;

/** The arguments that have a value. */
export function filled(args: Fields = {}): Filled {
  return {
    args: Object.fromEntries(Object.entries(args).filter(([, value]) => value !== undefined)),
  };
}

export const noArguments: Filler = () => filled();

/** The name of the only pattern that the text matches. "Approved or rejected?" names neither. */
export function oneOf(
  text: string,
  patterns: Readonly<Record<string, RegExp>>,
): string | undefined {
  const found = latest(text, (line) => {
    const names = Object.keys(patterns).filter((name) => patterns[name]?.test(line));
    return names.length > 0 ? names : undefined;
  });
  return found?.length === 1 ? found[0] : undefined;
}
