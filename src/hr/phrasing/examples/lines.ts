/** One example to a line. Every example in this folder is model-written. */
export function lines(text: string): string[] {
  return text.trim().split("\n");
}
