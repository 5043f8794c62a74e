import { readFileSync } from "node:fs";
import { packageFile } from "../../common/package-file.js";
import { capabilities } from "../index.js";

/** What `npm run train` makes of the examples. */
export const ROUTER_FILE = packageFile("src", "hr", "offline", "router.bin");

/** With fewer, a label would be drowned by the rest, and its tool is better known by likeness. */
const LEAST_TO_LEARN = 40;

/** The labels that the router is trained on, with their examples. */
export function examplesToLearn(): Record<string, string[]> {
  const all = Object.entries(readExamples());
  return Object.fromEntries(all.filter(([, lines]) => lines.length >= LEAST_TO_LEARN));
}

/**
 * Every example message by its label, or the first `most` lines of each section. A `[label]` line
 * opens a section, each line under it is an example, and `#` begins a comment.
 */
export function readExamples(most?: number): Record<string, string[]> {
  const files = ["offline/examples.txt", ...capabilities.flatMap((each) => each.examples ?? [])];
  const examples: Record<string, string[]> = {};
  for (const file of files) {
    for (const section of readFileSync(packageFile("src", "hr", file), "utf8")
      .split(/^\[/m)
      .slice(1)) {
      const [heading = "", ...lines] = section.split("\n", most).map((line) => line.trim());
      (examples[heading.slice(0, -1)] ??= []).push(...lines.filter((line) => /^[^#]/.test(line)));
    }
  }
  return examples;
}
