const CALL_MARKUP = [
  /<\/?(tool_?(call|use|code)s?|function(_calls?)?|(\w{1,20}:)?invoke)\b/i,
  /<[|｜].{0,20}(tool|python_tag|channel)|\[TOOL_(CALLS|REQUEST)\]|```tool/i,
  /["'](\w{0,9}name|tool|function|action)["'] ?:[^]{0,200}["']\w{0,9}(arguments|parameters|args|input)["'] ?:/,
  /\bto=functions\.|^(Action|Tool|Function): ?[\w-]+\s{1,9}(Action Input|Arguments|Parameters|Input):/m,
];
const OPENERS = /[<{]|```|\[(TOOL|\w{1,30}_)|\bto=functions|^(Action|Tool|Function):/m;
const OPENER_WORDS = ["```", "[TOOL", "to=functions", "Action:", "Tool:", "Function:"];
const THOUGHTS = /^\s*<think>[^]*?(<\/think>\s*|$)/;
const INTENT =
  /\b(I('ll| will| am going to| need to| should)|let me(?! know)|calling|invoking|running)\b[^.!?\n]*$/i;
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

  /** Where a last word begins that may grow into a tool's name or an opener. */
  #beforeOpenWord(text: string): number {
    const tail = text.slice(-65);
    const token = /\S+$/.exec(tail)?.[0] ?? "";
    if (OPENER_WORDS.some((opener) => opener.startsWith(token))) return text.length - token.length;
    const [open = "", word] = /\[?([\w-]+)$/.exec(token) ?? [];
    for (const name of this.toolNames) {
      if (word && name.startsWith(word)) return text.length - open.length;
    }
    return text.length;
  }

  #isCall(text: string): boolean {
    if (CALL_MARKUP.some((markup) => markup.test(text))) return true;
    return this.#mentions(text).some(({ 0: name, index }) => {
      const before = text.slice(Math.max(0, index - 200), index);
      const after = text.slice(index + name.length, index + name.length + 20);
      return (
        /^(\(|[`"']?:?\s*\{)/.test(after) || /([<[]|:\s*")$/.test(before) || INTENT.test(before)
      );
    });
  }
}
