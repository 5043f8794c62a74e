import pc from "picocolors";
import { type ResultEvent, isFact } from "../agent/is-fact.js";
import { clip } from "../common/text.js";
import { eraseLines, MarkdownStyler, type Output, styled } from "./terminal.js";

const FACT_LINES = 24;
const FACT_CHARACTERS = 1600;
const WITHDRAWN = "[That reply was withdrawn. Please disregard it.]";

export interface Outputs {
  answer: Output;
  /** For all that is not the answer. If this is another stream, a piped answer is kept exact. */
  aside: Output;
  /** Print each result as it arrives. The offline model needs none of that, as it answers at once. */
  facts: boolean;
}

/** Prints what comes of one message: the facts as they arrive, and then the model's words. */
export class TurnPrinter {
  readonly #facts = new Set<string>();
  /** The paragraphs that the answer's reader has already seen, without their marks. */
  readonly #read: string[] = [];
  /** Nothing can be taken back from a pipe, so there a reply waits until it is known to be the answer. */
  readonly #piped: boolean;
  #reply = newReply();

  constructor(private readonly outputs: Outputs) {
    this.#piped = outputs.aside !== outputs.answer && !outputs.answer.isTTY;
  }

  write(piece: string): void {
    this.#reply.text += piece;
    if (!this.#piped) this.#print(this.#unread(false));
  }

  /** Finishes the line, so that a status can stand under it. */
  pause(): void {
    this.#show(this.#reply.styler.end());
  }

  /** Something else has been printed under the reply, which can no longer be erased. */
  disturb(): void {
    this.#reply.disturbed ||= this.#reply.shown !== "";
  }

  /** The reply broke off, and must not be taken for the answer. */
  withdraw(): void {
    this.pause();
    const { shown, disturbed } = this.#reply;
    const { answer } = this.outputs;
    if (shown && (disturbed || !eraseLines(answer, shown))) answer.write(`${pc.dim(WITHDRAWN)}\n`);
    this.#reply = newReply();
  }

  /** The reply is whole: it is the `answer`, or an `aside` that came with calls. */
  settle(as: "answer" | "aside"): void {
    if (this.#piped) this.outputs[as].write(styled(this.#reply.text));
    else this.#print(this.#unread(true));
    this.abandon();
  }

  /** Leaves the reply as far as it has been shown. */
  abandon(): void {
    this.pause();
    this.#reply = newReply();
  }

  fact(event: ResultEvent): void {
    const { answer, aside, facts } = this.outputs;
    if (!facts || !isFact(event) || this.#facts.has(event.text)) return;
    this.#facts.add(event.text);
    const lines = event.text.split("\n");
    const cut = lines.length > FACT_LINES ? [...lines.slice(0, FACT_LINES), "…"] : lines;
    const text = clip(cut.join("\n"), FACT_CHARACTERS);
    aside.write(`${styled(text).replace(/.*\n/g, (line) => `${pc.cyan("│")} ${line}`)}\n`);
    if (aside === answer || (aside.isTTY && answer.isTTY))
      this.#read.push(...text.split("\n\n").map(unmarked));
  }

  /** The reply less what has been read. A paragraph waits for as long as it may turn out a repeat. */
  #unread(whole: boolean): string {
    const paragraphs = this.#reply.text.split("\n\n");
    const isRepeat = (words: string, open: boolean): boolean =>
      this.#read.some((read) => (open ? read.startsWith(words) : read === words));
    return paragraphs
      .filter((text, at) => !isRepeat(unmarked(text), !whole && at === paragraphs.length - 1))
      .join("\n\n")
      .trimEnd();
  }

  #print(text: string): void {
    const reply = this.#reply;
    this.#show(reply.styler.write(text.slice(reply.printed)));
    reply.printed = Math.max(reply.printed, text.length);
  }

  #show(output: string): void {
    this.#reply.shown += output;
    if (output) this.outputs.answer.write(output);
  }
}

interface Reply {
  text: string;
  /** How much of its unread text has been printed, and what that put on the screen. */
  printed: number;
  shown: string;
  disturbed: boolean;
  styler: MarkdownStyler;
}

function newReply(): Reply {
  return { text: "", printed: 0, shown: "", disturbed: false, styler: new MarkdownStyler() };
}

function unmarked(markdown: string): string {
  return markdown.replace(/[\\*_]/g, "").trim();
}
