// Turns the router's odds into what one caller may mean, and decides what is sure enough to act on.
import type { Tool } from "../pipeline/tool.js";
import { FIND_TOOLS } from "../search/selector.js";
import { isYes } from "./cues.js";
import {
  type Domain,
  isProse,
  type Move,
  MOVES,
  type Talk,
  toolNamed,
  type Variant,
} from "./domain.js";
import { indexLikeness, type Reach } from "./likeness.js";
import type { Odds } from "./router/index.js";

/** Exactly one of `tool`, `talk` and `move` is set. */
export interface Candidate {
  tool?: Tool;
  variant?: Variant | undefined;
  talk?: Talk;
  move?: Move;
  /** The probability that it is meant or, for a tool that the router never saw, its likeness. */
  score: number;
}

export interface Match {
  /** Best first. */
  candidates: Candidate[];
  /** The best candidate, when it is good enough to act on. */
  sure: Candidate | undefined;
}

export interface Matcher {
  /** By words alone, at once. */
  glance(text: string, reach: Reach): Match;
  read(text: string, reach: Reach): Promise<Match>;
}

/** The more a mistake would cost, the surer the router must be. */
const SURE = { harmless: 0.45, write: 0.6, personal: 0.65 };
/** A tool that the router never saw needs this likeness, and more as the router's own claim grows. */
const LIKENESS = { least: 0.22, perClaim: 0.48, searchClaim: 0.22 };
/**
 * How much likelier a label is in life than among the examples. People seldom ask for what their
 * role cannot do, and no examples can span all that is off topic. What is urgent is better
 * taken too often than missed.
 */
const PRIOR = { lacking: 0.3, ofRole: 1.5, offTopic: 2, urgent: 3 };
const PLAUSIBLE = 0.12;
const HEADING = /^[^:.?!\n]{3,60}:(?= *\S)(?!\d)/;
const NEGLIGIBLE = 0.001;

export function createMatcher(domain: Domain, permitted: readonly Tool[]): Matcher {
  const tools = permitted.filter(({ name }) => name !== FIND_TOOLS);
  const labels = new Set(domain.router.labels());
  const learnt = new Map(
    tools
      .map((tool) => [tool.alias ?? tool.name, tool] as const)
      .filter(([name, tool]) => labels.has(name) && tool.examples === domain.examples[name]),
  );
  const likenessOf = indexLikeness(
    tools.filter((tool) => learnt.get(tool.alias ?? tool.name) !== tool),
  );

  function meaningOf(label: string): Omit<Candidate, "score"> & { prior: number } {
    const [name = "", variant = ""] = label.split(".");
    const guide = domain.guides[name];
    const tool = learnt.get(name) ?? toolNamed(tools, guide?.otherwise);
    const prior = tool?.roles ? PRIOR.ofRole : 1;
    if (tool) return { tool, variant: guide?.variants?.[variant], prior };
    const talk = domain.talk[name];
    if (talk) return { talk, prior: guide ? PRIOR.lacking : talk.urgent ? PRIOR.urgent : 1 };
    const move = MOVES.find((known) => known === name) ?? "off_topic";
    return { move, prior: move === "off_topic" ? PRIOR.offTopic : 1 };
  }
  const meanings = new Map(Array.from(labels, (label) => [label, meaningOf(label)]));

  /** A tool's variants count together, and the likeliest of them stands for it. */
  function candidatesIn(odds: Odds): Candidate[] {
    const weighed = [...odds]
      .filter(([, chance]) => chance >= NEGLIGIBLE)
      .map(([label, chance]) => {
        const { prior, ...meaning } = meanings.get(label)!;
        return { ...meaning, score: chance * prior };
      })
      .sort(byScore);
    const total = weighed.reduce((sum, { score }) => sum + score, 0);
    const merged = new Map<unknown, Candidate>();
    for (const candidate of weighed) {
      const key = candidate.tool ?? candidate.talk ?? candidate.move;
      const first = merged.get(key) ?? { ...candidate, score: 0 };
      merged.set(key, { ...first, score: first.score + candidate.score / total });
    }
    return [...merged.values()].sort(byScore);
  }

  function toMatch(text: string, odds: Odds, reach: Reach): Match {
    const routed = candidatesIn(odds);
    const alike = Array.from(likenessOf(text, reach), ([tool, score]) => ({ tool, score }));
    const [[best], [nearest]] = [routed, alike.sort(byScore)];
    if (nearest && nearest.score >= likenessNeeded(domain, best))
      return {
        sure: nearest,
        candidates: [nearest, ...[...alike.slice(1), ...routed].sort(byScore)],
      };
    const sure = best && best.score >= chanceNeeded(best) ? best : undefined;
    return { sure, candidates: [...routed, ...alike].sort(byScore) };
  }

  const glance: Matcher["glance"] = (text, reach) =>
    toMatch(text, domain.router.glance(text), reach);

  /** In "reply: Monday works for me", the words after the colon are only passed on. */
  function byHeading(text: string, reach: Reach): Match | undefined {
    const heading = HEADING.exec(text)?.[0];
    const match = heading ? glance(heading, reach) : undefined;
    const { tool, variant } = match?.sure ?? {};
    return tool && isProse(domain, tool) && !variant ? match : undefined;
  }

  return {
    glance: (text, reach) => byHeading(text, reach) ?? glance(text, reach),
    read: async (text, reach) =>
      byHeading(text, reach) ?? toMatch(text, await domain.router.read(text), reach),
  };
}

const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;

function chanceNeeded({ tool }: Candidate): number {
  if (tool?.sensitivity) return SURE.personal;
  return tool?.effect === "write" ? SURE.write : SURE.harmless;
}

/** To the router, a subject that it never saw is off topic or one for the search. */
function likenessNeeded({ lookup }: Domain, rival: Candidate | undefined): number {
  if (!rival || rival.move) return LIKENESS.least;
  const share = rival.tool && rival.tool.name === lookup?.tool ? LIKENESS.searchClaim : 1;
  return LIKENESS.least + LIKENESS.perClaim * share * rival.score;
}

/** The probability that the text is this move, or asks for this tool. */
export function chanceOf({ candidates }: Match, meant: Move | Tool | undefined): number {
  return (meant && candidates.find(({ tool, move }) => (tool ?? move) === meant)?.score) || 0;
}

/** A plain yes, or one in the caller's own words that brings no dates or figures. */
export function agrees(text: string, { sure }: Match): boolean {
  return isYes(text) || (sure?.move === "agree" && !/\d/.test(text));
}

/** The tools worth naming as choices when none is sure, best first. */
export function plausibleTools({ candidates, sure }: Match): Tool[] {
  if (sure?.move === "off_topic" || sure?.move === "other_language") return [];
  return candidates.flatMap(({ tool, score }) => (tool && score >= PLAUSIBLE ? tool : []));
}
