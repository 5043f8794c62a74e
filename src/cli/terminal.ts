import { clearScreenDown, createInterface, moveCursor } from "node:readline";
import { PassThrough } from "node:stream";
import pc from "picocolors";
import { clip, oneLine } from "../common/text.js";

export type Output = NodeJS.WritableStream & { isTTY?: boolean; columns?: number; rows?: number };

/** Text from people, models and tools must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Turns streamed Markdown's bold, italics and escapes into a terminal's, piece by piece. */
export class MarkdownStyler {
  #held = "";
  #bold = false;
  #italic = false;
  #lineStart = true;

  write(piece: string): string {
    const text = this.#held + printable(piece);
    // These may turn out to be part of a mark, so they wait for the next piece.
    const whole = text.replace(/[\\*_]+$/, "");
    this.#held = text.slice(whole.length);
    return this.#convert(whole);
  }

  /** Finishes the line, if one was begun. */
  end(): string {
    const rest = this.#convert(this.#held + (this.#lineStart && !this.#held ? "" : "\n"));
    this.#held = "";
    this.#bold = false;
    return rest;
  }

  #convert(text: string): string {
    let output = "";
    for (const [token] of text.matchAll(/\\[^\w\s]|\\_|\*\*|_(?=\n)|[^\\*_\n]+|[^]/g)) {
      if (token === "**") this.#bold = !this.#bold;
      else if (token === "_" && (this.#lineStart || this.#italic)) this.#italic = !this.#italic;
      else output += this.#styled(token.replace(/^\\(?=.)/, ""));
      this.#lineStart = token === "\n";
      if (this.#lineStart) this.#italic = false;
    }
    return output;
  }

  #styled(text: string): string {
    if (this.#italic) return pc.dim(text);
    return this.#bold ? pc.bold(text) : text;
  }
}

/** A whole text, with its last line finished. */
export function styled(markdown: string): string {
  const styler = new MarkdownStyler();
  return styler.write(markdown) + styler.end();
}

/** Erases the finished lines that were written last. False if they are out of the cursor's reach. */
export function eraseLines(output: Output, lines: string): boolean {
  const { isTTY, columns, rows } = output;
  if (!isTTY || !columns || !rows) return false;
  // readline knows how wide each character is, and so how many rows a prompt takes.
  const ruler = createInterface({
    input: new PassThrough(),
    output: Object.assign(new PassThrough(), { columns }),
    prompt: lines,
  });
  const height = ruler.getCursorPos().rows;
  ruler.close();
  if (height >= rows) return false;
  moveCursor(output, 0, -height);
  clearScreenDown(output);
  return true;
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
