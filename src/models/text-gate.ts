const CALL_MARKUP = [
  /<\/?(tool_?(call|use|code)s?|function(_calls?)?|(\w+:)?invoke)\b/i,
  /<[|｜].{0,20}(tool|python_tag|channel)|\[TOOL_(CALLS|REQUEST)\]|```tool/i,
  /["'](name|tool|function|action)["']\s*:[^]*["'](arguments|parameters|args|input|action_input)["']\s*:/,
  /\bto=functions\.|^\s*Action:\s*\w+\s+Action Input:/m,
];
const OPENERS = /[<{]|```|\[TOOL|\bto=functions|^Action:/m;
const OPENER_WORDS = ["```", "[TOOL", "to=functions", "Action:"];
const THOUGHTS = /^\s*<think>[^]*?(<\/think>\s*|$)/;
const INTENT =
  /\b(I('ll| will| am going to| need to| should)|let me|calling|invoking|running)\b[^.!?\n]*$/i;
const WORDS = /[\w-]+/g;

/**
 * Lets an answer stream while holding back what may be a tool call written as text.
 * From the first suspicious character on, nothing passes until the reply is whole.
 */
export class TextGate {
  #text = "";
  #passed = 0;
  #shut = false;

  constructor(private readonly toolNames: ReadonlySet<string>) {}

  /** The part of the text so far that may now be shown. */
  push(piece: string): string {
    this.#text = this.#passed === 0 ? (this.#text + piece).trimStart() : this.#text + piece;
    if (this.#shut) return "";
    const held = this.#text.slice(this.#passed);
    const suspicious = this.#firstSuspicious(held);
    this.#shut = suspicious !== undefined;
    const safe = held.slice(0, suspicious ?? this.#beforeOpenWord(held));
    this.#passed += safe.length;
    return safe;
  }

  /** The whole answer and the part of it still held back, or undefined when it is a written call. */
  finish(): { text: string; rest: string } | undefined {
    const text = this.#text.replace(THOUGHTS, "");
    return this.#isCall(text) ? undefined : { text, rest: text.slice(this.#passed) };
  }

  #firstSuspicious(text: string): number | undefined {
    const places = [OPENERS.exec(text)?.index, this.#mentions(text)[0]?.index];
    const found = places.filter((place) => place !== undefined);
    return found.length > 0 ? Math.min(...found) : undefined;
  }

  /** A name that is also a plain word, such as "calculate", counts only before a bracket. */
  #mentions(text: string): RegExpExecArray[] {
    return [...text.matchAll(WORDS)].filter(
      ({ 0: word, index }) =>
        this.toolNames.has(word) && (/[^a-z]/.test(word) || text[index + word.length] === "("),
    );
  }

  #beforeOpenWord(text: string): number {
    const word = /[\w-]{1,64}$/.exec(text)?.[0];
    const token = /\S{1,12}$/.exec(text)?.[0];
    if (token && OPENER_WORDS.some((opener) => opener.startsWith(token)))
      return text.length - token.length;
    for (const name of word ? this.toolNames : []) {
      if (word && name.startsWith(word)) return text.length - word.length;
    }
    return text.length;
  }

  #isCall(text: string): boolean {
    if (CALL_MARKUP.some((markup) => markup.test(text))) return true;
    return this.#mentions(text).some(({ 0: name, index }) => {
      const before = text.slice(Math.max(0, index - 200), index);
      const after = text.slice(index + name.length);
      return /^(\(|[`"']?:?\s*\{)/.test(after) || /(<|:\s*")$/.test(before) || INTENT.test(before);
    });
  }
}
