import pc from "picocolors";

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
