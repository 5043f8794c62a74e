import { once } from "../common/async.js";
import { alternativesOf, choicesOf, propertiesOf } from "../pipeline/schema.js";
import type { Tool } from "../pipeline/tool.js";
import { isStopWord, stem, terms, words } from "./terms.js";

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

const askingTerms = once(
  () =>
    new Set(
      terms(`help assist need want wish like love hope try able possible interested curious wonder look
      find get give provide show tell know see use make take go offer share suggest recommend check
      access information info details specific particular certain various different relevant available
      best good great top most more all one few many new way kind type thing tool app plugin user based
      related regarding including currently up out now today right well lot sure comprehensive latest
      recent popular`),
    ),
);

/** Any request has these. Few descriptions do, so rarity alone would take them for its subject. */
export function isAskingTerm(term: string): boolean {
  return askingTerms().has(term);
}
