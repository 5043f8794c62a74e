// Notices a message that belongs on the confidential route.
import type { Tool } from "../pipeline/tool.js";
import { confidentialRoute, isProse } from "./domain.js";
import { chanceOf, type Match } from "./matcher.js";
import type { Setting } from "./thread.js";

/** From `offered` the route is mentioned beside the answer, and from `plain` it is proposed. */
const CHANCE = { offered: 0.4, plain: 0.6, plainQuestion: 0.9 };
/** A part of a message is read out of context, and each is one more chance to err. */
const IN_A_PART = 0.8;
const ONE_OR_OTHER = 0.8;
const WORTH_READING = 0.1;
const PARTS_READ = 4;
/** With more than this, neighbours are read together. */
const MOST_PARTS = 100;
export const PART_END = /(?<=[.!?])\s+|\n+|,?\s(?=(?:also|but|and (?:how|what|when|can))\b)/i;
/** "He keeps forgetting" sounds sinister without the clause before it. */
const CLAUSE_END =
  /(?<=[.!?:])\s+|(?<=,)\s+(?!s?he |they |\s)|\n+|\s(?=(?:also|but|and|so|about|because|please)\b)/i;

export interface Concern {
  tool: Tool;
  /** No other reading is likely. */
  plain: boolean;
}

export async function concernIn(setting: Setting, text: string): Promise<Concern | undefined> {
  const tool = confidentialRoute(setting.tools);
  if (!tool) return undefined;
  const whole = await setting.match(text);
  const meant = whole.sure?.tool === tool ? undefined : whole.sure?.tool;
  const likeliest = whole.candidates[0]?.tool;
  const passedOn = likeliest && likeliest !== tool && isProse(setting.domain, likeliest);
  // Words for a case are on the route already, and what staff write to others is not their own story.
  if (meant?.sensitivity === "confidential" || (passedOn && meant?.roles)) return undefined;

  const chance = chanceOfConcern(whole, tool);
  if (chance >= (text.trim().endsWith("?") ? CHANCE.plainQuestion : CHANCE.plain))
    return { tool, plain: true };
  const parts = text.split(passedOn ? CLAUSE_END : PART_END);
  if ((await highestIn(setting, parts, tool)) >= IN_A_PART) return { tool, plain: true };
  return chance >= CHANCE.offered ? { tool, plain: false } : undefined;
}

/** The highest probability that a text, or any clause of it, is a concern. */
export async function suspicionOf(setting: Setting, text: string): Promise<number> {
  const tool = confidentialRoute(setting.tools);
  if (!tool) return 0;
  const whole = chanceOfConcern(await setting.match(text), tool);
  return Math.max(whole, await highestIn(setting, text.split(CLAUSE_END), tool));
}

/** What is either a complaint or merely in another language is taken for a complaint. */
function chanceOfConcern(match: Match, tool: Tool): number {
  const [chance, foreign] = [chanceOf(match, tool), chanceOf(match, "other_language")];
  return chance + foreign >= ONE_OR_OTHER ? chance + Math.min(2 * chance, foreign) : chance;
}

/** A routine question beside an account must not outweigh it. */
async function highestIn({ glance, match }: Setting, all: string[], tool: Tool): Promise<number> {
  const parts = [...new Set(all)];
  if (all.length < 2) return 0;
  const together = Math.ceil(parts.length / MOST_PARTS);
  const joined = parts.flatMap((_, at) =>
    at % together ? [] : parts.slice(at, at + together).join(" "),
  );
  const likeliest = joined
    .map((part) => ({ part, chance: chanceOfConcern(glance(part), tool) }))
    .filter(({ chance }) => chance >= WORTH_READING)
    .sort((a, b) => b.chance - a.chance)
    .slice(0, PARTS_READ);
  const read = await Promise.all(likeliest.map(({ part }) => match(part)));
  return Math.max(0, ...read.map((part) => chanceOfConcern(part, tool)));
}
