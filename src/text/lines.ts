export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** At most `length` characters. An ellipsis marks a cut. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** What the last line that says anything says: in a conversation, a reply corrects what came before. */
export function latest<T>(text: string, find: (line: string) => T | undefined): T | undefined {
  for (const line of text.split("\n").reverse()) {
    const found = find(line);
    if (found !== undefined) return found;
  }
  return undefined;
}
