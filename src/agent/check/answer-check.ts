import { once } from "../../common/async.js";
import { clip, oneLine } from "../../common/text.js";
import { FigureCheck } from "../../figures/figure-check.js";
import type { Figure } from "../../figures/figure.js";
import { FigureReader } from "../../figures/reader.js";
import { ClaimCheck } from "./claim-check.js";
import { Deeds } from "./deeds.js";
import { type Shown, sourcesIn } from "./sources.js";

/** Why a reply was stopped. */
export interface Objection {
  to: "figure" | "claim";
  /** The words that were not shown. Only the model may be told them. */
  words: string;
}

/**
 * Lets a reply through as it arrives, up to the first figure that has no source or the first claim
 * of a change that did not happen.
 */
export class AnswerCheck {
  readonly #reader = new FigureReader();
  readonly #figures: FigureCheck;
  readonly #claims: ClaimCheck;
  #text = "";
  #passed = 0;

  constructor(shown: Shown) {
    const deeds = once(() => new Deeds(shown));
    this.#figures = new FigureCheck(sourcesIn(shown));
    this.#claims = new ClaimCheck((claim) => deeds().bearOut(claim));
  }

  /** The text that may now be shown. */
  push(piece: string): string {
    this.#text += piece;
    const { figures, settled } = this.#reader.push(piece);
    this.#claims.read(this.#text, false);
    return this.#pass(figures, settled);
  }

  /** `passed` is all of the reply that may be shown, and `drawnOn` the calls that its figures came from. */
  end(): { passed: string; drawnOn: string[]; objection: Objection | undefined } {
    const text = this.#text;
    this.#claims.read(text, true);
    this.#pass(this.#reader.end(), text.length);
    const { unfounded } = this.#claims;
    const { unsourced } = this.#figures;
    const words = unfounded ?? (unsourced && text.slice(unsourced.start, unsourced.end));
    return {
      passed: text.slice(0, this.#passed),
      drawnOn: [...this.#figures.used].flatMap(({ id }) => id ?? []),
      objection: words
        ? { to: unfounded ? "claim" : "figure", words: clip(oneLine(words), 200) }
        : undefined,
    };
  }

  #pass(figures: readonly Figure[], settled: number): string {
    for (const figure of figures) this.#figures.add(figure);
    const end = Math.min(
      settled,
      this.#claims.harmless,
      this.#figures.unsourced?.start ?? Infinity,
    );
    const text = this.#text.slice(this.#passed, end);
    this.#passed += text.length;
    return text;
  }
}

/** What the model is told before its second try. */
export function adviceOn({ to, words }: Objection): string {
  const why =
    to === "figure"
      ? `"${words}" is not in a tool result or in my words. Give figures and dates exactly as the results do, or call a tool to get them.`
      : `you wrote "${words}", but no tool has done that. Call the tool that does it, or say that it is not done.`;
  return `[Your answer was not shown, because ${why} I have not seen it, so do not mention it or apologise. Answer my last message afresh.]`;
}
