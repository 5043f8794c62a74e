import { once } from "../common/async.js";
import type { Tool } from "../pipeline/tool.js";
import { FIND_TOOLS } from "../search/selector.js";
import { asksForFacts, asksHowItWorks } from "./cues.js";
import { indexDescriptions } from "./description-index.js";
import { type Domain, type Guide, guideOf, type Talk, toolNamed } from "./domain.js";
import { indexExamples } from "./example-index.js";
import { createReader } from "./reader.js";

type Target = { tool: Tool; talk?: undefined } | { tool?: undefined; talk: Talk };
export type Candidate = Target & { score: number };

export interface Match {
  /** Best first. */
  candidates: Candidate[];
  /** The best candidate, when it is good enough to act on. */
  sure: Candidate | undefined;
  /** The text is more like the off-topic examples than like anything else. */
  offTopic: boolean;
  /** The best candidate is a loose fit, and leaves words that no example has. */
  loose: boolean;
  /** Most of its words are in no example, as when it is in another language. */
  strange: boolean;
  /** The text as guides' patterns see it. */
  concepts: string;
}

/** `examples` leaves out the tools that have none, and so costs the same with thousands of them. */
export type Matcher = (text: string, by: "examples" | "everything") => Match;

const SURE = 0.2;
const CLOSE = 0.3;
const OFF_TOPIC = 0.24;
const PLAUSIBLE = 0.1;
/** With no guide to rule it out, a tool needs a closer likeness. */
const UNGUIDED = 0.75;
export const COMMANDED = 0.9;
/** What a tool keeps of its score when the text lacks what it needs. It can then only be offered. */
const RULED_OUT = 0.2;
const READ_AT_EACH_END = 300;

export function createMatcher(domain: Domain, permitted: readonly Tool[]): Matcher {
  const tools = permitted.filter(({ name }) => name !== FIND_TOOLS);
  const targets = [
    ...tools.flatMap((tool) =>
      tool.examples?.length ? { tool, examples: tool.examples, gate: guideOf(domain, tool) } : [],
    ),
    ...domain.talk
      .filter(({ without }) => !without || !toolNamed(tools, without))
      .map((talk) => ({ talk, examples: talk.examples, gate: talk })),
  ];
  const reader = createReader(domain.vocabulary);
  const byExample = indexExamples(
    [domain.offTopic, ...targets.map(({ examples }) => examples)].map(reader.study),
  );
  const byDescription = once(() =>
    indexDescriptions(tools.filter((tool) => !tool.examples?.length || !guideOf(domain, tool))),
  );

  return (whole, by) => {
    const text = endsOf(whole);
    const terms = reader.read(text);
    const concepts = terms.join(" ");
    const [offTopic = 0, ...likeness] = byExample(terms);
    const candidates = targets.map((target, at): Candidate => {
      const score = weigh(likeness[at] ?? 0, target.gate, concepts, offTopic);
      if ("talk" in target) return { talk: target.talk, score };
      // A command that fits two tools means the one that comes with the caller's role.
      return { tool: target.tool, score: score >= COMMANDED && target.tool.roles ? 1 : score };
    });
    if (by === "everything") {
      const named: string[] = text.match(/\w+(?:[_-]\w+)+/g) ?? [];
      for (const tool of named.length > 0 ? tools : [])
        if (named.includes(tool.alias ?? tool.name) || named.includes(tool.name))
          candidates.push({ tool, score: COMMANDED });
      // Between tools that have examples, the examples decide, and not the words of their names.
      const [taught] = candidates
        .filter(({ tool, score }) => tool && !guideOf(domain, tool) && score >= SURE)
        .sort((a, b) => b.score - a.score);
      for (const [tool, score] of byDescription()(text)) {
        if (taught && tool.examples?.length && tool !== taught.tool) continue;
        const mismatched = tool.effect === "write" && asksForFacts(text);
        candidates.push({ tool, score: score * UNGUIDED * (mismatched ? RULED_OUT : 1) });
      }
    }
    candidates.sort((a, b) => b.score - a.score);
    const [best] = candidates;
    const sure = best && best.score >= SURE ? best : undefined;
    const close = asksHowItWorks(text) ? COMMANDED : CLOSE;
    const loose = Boolean(sure && sure.score < close && !terms.every(reader.knows));
    const strange = terms.filter(reader.knows).length < terms.length / 2;
    return { candidates, sure, loose, strange, concepts, offTopic: !sure && offTopic >= OFF_TOPIC };
  };
}

/** The tools worth naming as choices when none is sure, best first. */
export function plausibleTools({ candidates, offTopic }: Match): Tool[] {
  const tools = candidates.flatMap(({ tool, score }) => (tool && score >= PLAUSIBLE ? tool : []));
  return offTopic ? [] : [...new Set(tools)];
}

function weigh(
  likeness: number,
  gate: Pick<Guide, "needs" | "never" | "command"> | undefined,
  concepts: string,
  offTopic: number,
): number {
  const barred = gate?.never?.test(concepts);
  if (!barred && gate?.command?.test(concepts)) return COMMANDED + likeness * (1 - COMMANDED);
  const fits = !barred && (gate?.needs.test(concepts) ?? true) && likeness > offTopic;
  if (!fits) return likeness * RULED_OUT;
  return likeness * (gate ? COMMANDED : UNGUIDED);
}

function endsOf(text: string): string {
  if (text.length <= 2 * READ_AT_EACH_END) return text;
  return `${text.slice(0, READ_AT_EACH_END)} ${text.slice(-READ_AT_EACH_END)}`;
}
