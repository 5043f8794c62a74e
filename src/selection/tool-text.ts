import { alternativesOf, choicesOf, propertiesOf } from "../runtime/schema-walk.js";
import type { Tool } from "../runtime/tool.js";
import { isStopWord, stem, words } from "../text/terms.js";
import { isAskingTerm } from "./asking.js";

/** A tool's description is the only part whose length its author does not keep in check. */
const LONGEST_TEXT = 2000;

/** Without the hash that makes an illegal name legal. */
export function nameOf(tool: Tool): string {
  return tool.name.replace(/_[\da-f]{8}$/, "");
}

export function descriptionOf(tool: Tool): string {
  return tool.description.slice(0, LONGEST_TEXT);
}

/** The names, descriptions and choices of a tool's arguments. */
export function argumentText({ schema: { json } }: Tool): string {
  const parts = Object.entries(propertiesOf(json)).flatMap(([name, property]) => [
    name,
    ...alternativesOf(property, json).flatMap((one) => [one.description, choicesOf(one)].flat()),
  ]);
  return parts
    .filter((part) => typeof part === "string")
    .join(" ")
    .slice(0, LONGEST_TEXT);
}

/** What stands for a tool in the embeddings. The mean of several wordings is steadier than one. */
export function embeddedTexts(tool: Tool): string[] {
  const name = words(nameOf(tool)).join(" ");
  const description = descriptionOf(tool);
  const whole = [
    `${name}:`,
    description,
    ...(tool.examples?.slice(0, 5) ?? []),
    argumentText(tool),
  ];
  const keyWords = words(`${name} ${description}`).filter(
    (word) => !isStopWord(word) && !isAskingTerm(stem(word)),
  );
  return [whole.join(" ").trim(), keyWords.join(" "), description, name].filter(Boolean);
}
