import { actNamed, type Claim, claimsIn, mayNameAct } from "./claims.js";

const WORD = /[\p{L}\p{M}]+/gu;
/** The dot of "19. Oktober" or "Oct. 19" ends no sentence. */
const SENTENCE_END = /(?:[!?।。]|(?<!\b\d\d?)\.)[*_)]*\s+(?=[^\s\d])|\n(?=[^])/gu;

/** Finds the first sentence of a growing text that claims a change which nothing bears out. */
export class ClaimCheck {
  #sentence = 0;
  /** The text before this makes no false claim. */
  harmless = 0;
  unfounded: { start: number; end: number } | undefined;

  constructor(private readonly isBorneOut: (claim: Claim) => boolean) {}

  /** From a word such as "booked" that could not be true, its sentence waits until it is whole. */
  read(text: string, isWhole: boolean): void {
    while (!this.unfounded && this.#findDoubtful(text, isWhole)) {
      const end = this.#endOfSentence(text) ?? (isWhole ? text.length : undefined);
      if (end === undefined) return;
      const start = this.#sentence;
      if (claimsIn(text.slice(start, end)).every(this.isBorneOut)) this.harmless = end;
      else this.unfounded = { start, end };
    }
  }

  #findDoubtful(text: string, isWhole: boolean): boolean {
    WORD.lastIndex = this.harmless;
    for (let match; (match = WORD.exec(text));) {
      const word = match[0].toLowerCase().normalize();
      this.harmless = match.index;
      if (!isWhole && WORD.lastIndex === text.length && mayNameAct(word)) return false;
      const act = /\p{L}/u.test(text[match.index - 1] ?? "") ? undefined : actNamed(word);
      if (act && !this.isBorneOut({ act, voice: "own" })) return true;
    }
    this.harmless = text.length;
    return false;
  }

  #endOfSentence(text: string): number | undefined {
    SENTENCE_END.lastIndex = this.#sentence;
    while (SENTENCE_END.test(text)) {
      if (SENTENCE_END.lastIndex > this.harmless) return SENTENCE_END.lastIndex;
      this.#sentence = SENTENCE_END.lastIndex;
    }
    return undefined;
  }
}
