import { createInterface } from "node:readline";
import pc from "picocolors";
import { clip, oneLine } from "../common/text.js";

/** Text from people, models and tools must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Shows streamed Markdown's bold, italics and escapes as a terminal can, piece by piece. */
export class MarkdownPrinter {
  #held = "";
  #bold = false;
  #italic = false;
  #lineStart = true;

  write(piece: string): void {
    const text = this.#held + printable(piece);
    // These may turn out to be part of a mark, so they wait for the next piece.
    const whole = text.replace(/[\\*_]+$/, "");
    this.#held = text.slice(whole.length);
    this.#print(whole);
  }

  /** Finishes the line, if one was begun. */
  end(): void {
    this.#print(this.#held + (this.#lineStart && !this.#held ? "" : "\n"));
    this.#held = "";
    this.#bold = false;
  }

  #print(text: string): void {
    let output = "";
    for (const [token] of text.matchAll(/\\[^\w\s]|\\_|\*\*|_(?=\n)|[^\\*_\n]+|[^]/g)) {
      if (token === "**") this.#bold = !this.#bold;
      else if (token === "_" && (this.#lineStart || this.#italic)) this.#italic = !this.#italic;
      else output += this.#styled(token.replace(/^\\(?=.)/, ""));
      this.#lineStart = token === "\n";
      if (this.#lineStart) this.#italic = false;
    }
    process.stdout.write(output);
  }

  #styled(text: string): string {
    if (this.#italic) return pc.dim(text);
    return this.#bold ? pc.bold(text) : text;
  }
}

/** Says on standard error what is being waited for. In a terminal, the next output takes its place. */
export class StatusLine {
  #shown = false;

  show(message: string): void {
    const { isTTY, columns } = process.stderr;
    const line = oneLine(printable(message));
    process.stderr.write(isTTY ? pc.dim(clip(line, (columns || 80) - 1)) : `${line}\n`);
    this.#shown = isTTY;
  }

  clear(): void {
    if (!this.#shown) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
    this.#shown = false;
  }
}

/** Reads lines, typed or piped, without losing those that arrive while an answer is being written. */
export class Terminal {
  readonly #input = createInterface({ input: process.stdin, output: process.stdout });
  readonly #lines = this.#input[Symbol.asyncIterator]();
  #closed = false;
  #stop: AbortController | undefined;

  constructor() {
    this.#input.on("close", () => (this.#closed = true));
    this.#input.on("SIGINT", () => (this.#stop ? this.#stop.abort() : this.close()));
  }

  /** Undefined once the input has ended. */
  async read(prompt: string): Promise<string | undefined> {
    this.#stop = undefined;
    if (this.#closed) process.stdout.write(prompt);
    else {
      this.#input.setPrompt(prompt);
      this.#input.prompt();
    }
    const { value, done } = await this.#lines.next();
    if (done || !process.stdin.isTTY) console.log(done ? "" : value);
    return done ? undefined : value.trim();
  }

  /** Until the next `read`, Ctrl-C aborts this signal and does not leave. */
  stoppable(): AbortSignal {
    return (this.#stop = new AbortController()).signal;
  }

  close(): void {
    this.#input.close();
  }
}
