import { actNamed, type Claim, claimIn, mayNameAct } from "./claims.js";

const WORD = /[\p{L}\p{M}]+/gu;
/** The dot of "19. Oktober" or "Oct. 19" ends no sentence. */
const SENTENCE_END = /(?:[!?।。]|(?<!\b\d\d?)\.)[*_)]*\s+(?=[^\s\d]|$)|\n/u;
/** The three words after the word of an act, or as many as its sentence has. */
const SEQUEL = /^(?:[^\s.!?।]*[^\S\n]+){0,3}[^\s.!?।]*[.!?।\n]|^(?:\S*\s+){3}\S+\s/u;
const IN_A_DRAFT = /[\p{L}\d]:\s[\s*_]*["“„«][^"”“»]*$|(^|\n)>[^\n]*$/u;
const LONGEST_SENTENCE = 300;

/** Finds the first claim, in a text that is still growing, of a change which nothing bears out. */
export class ClaimCheck {
  /** The text before this makes no false claim. */
  harmless = 0;
  /** The words of the false claim. */
  unfounded: string | undefined;

  constructor(private readonly isBorneOut: (claim: Claim) => boolean) {}

  /** A word such as "booked" waits for the few words that follow it. */
  read(text: string, isWhole: boolean): void {
    if (this.unfounded) return;
    WORD.lastIndex = this.harmless;
    for (let match; (match = WORD.exec(text));) {
      const { 0: written, index } = match;
      const word = written.toLowerCase().normalize();
      const end = index + written.length;
      this.harmless = index;
      if (!isWhole && end === text.length && mayNameAct(word)) return;
      const act = /\p{L}/u.test(text[index - 1] ?? "") ? undefined : actNamed(word);
      if (!act) continue;

      const rest = text.slice(end, end + LONGEST_SENTENCE);
      const after =
        SEQUEL.exec(rest)?.[0] ?? (isWhole || rest.length === LONGEST_SENTENCE ? rest : undefined);
      if (after === undefined) return;
      const earlier = text.slice(Math.max(0, index - LONGEST_SENTENCE), index);
      // A message that it drafts for the user is the user's own claim.
      if (IN_A_DRAFT.test(earlier)) continue;
      const before = earlier.split(SENTENCE_END).at(-1)!;
      const claim = claimIn(before, word, after);
      if (claim && !this.isBorneOut(claim)) return void (this.unfounded = before + written + after);
    }
    this.harmless = text.length;
  }
}
