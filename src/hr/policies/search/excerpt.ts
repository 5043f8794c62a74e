import type { Statement } from "./statements.js";

/** A list or table up to this long is never cut. */
const SHORT_LIST = 300;
/** Beside the likeliest statement: below `least` another is left out, and a `rival` gets more room. */
const SHARE_OF_BEST = { least: 0.05, rival: 0.15 };
const RIVAL_ROOM = 1.6;
/** An item that matches this much of what the best does is as good as it. */
const PEER = 0.8;

/** It makes no sense without the sentence before it. */
const LEANS_BACK =
  /^(however|but|instead|otherwise|if (not|so)|this|these|that|those|it|they|such|the same|where this|once you|then|afterwards|thereafter|(after|during|over|beyond|apart from|in) (that|this)|anything else)\b/i;
/** It limits the rule before it. */
const LIMITS =
  /^(however|but|instead|otherwise|if not|note|provided|subject to|only|you (must|need to) have)\b|\b(except\w*|unless|(does|do) not apply|(not|n['’]t) eligible|ineligible)\b|^(this|these|that|it|they)\b.*\b(must|only|not|cannot|subject to|depend\w*|limited|capped|rises|case-by-case)\b/i;

/**
 * The few statements of a passage that answer a question, given how likely each is to, and how much
 * of the question it matches. What the likeliest cannot be read without may overrun `room`.
 */
export function excerptOf(
  statements: readonly Statement[],
  { chances, matches }: Record<"chances" | "matches", readonly number[]>,
  room: number,
): string {
  const ranked = [...statements.keys()].sort((a, b) => chances[b]! - chances[a]!);
  const best = ranked[0]!;
  // A list is the answer as a whole, unless the question singles out some of it.
  const list = listAround(statements, best);
  const peers = list.filter((item) => matches[item]! >= matches[best]! * PEER);
  let chosen = withContext(statements, peers.length > list.length / 2 ? [best, ...list] : [best]);
  for (const next of ranked.slice(1)) {
    const share = chances[next]! / chances[best]!;
    if (share < SHARE_OF_BEST.least) break;
    const more = withContext(statements, [...chosen, next]);
    if (lengthOf(statements, more) <= (share < SHARE_OF_BEST.rival ? room : RIVAL_ROOM * room))
      chosen = more;
  }
  // The sentence after a short rule often goes on with it, in words that the question lacks.
  const onward = statements[best + 1]?.line === statements[best]!.line ? [best + 1] : [];
  const longer = withContext(statements, [...chosen, ...onward]);
  return joined(statements, lengthOf(statements, longer) <= room ? longer : chosen);
}

/** The positions, in order, with every statement that one of them cannot be read without. */
function withContext(statements: readonly Statement[], positions: readonly number[]): number[] {
  const chosen = new Set(positions);
  for (const at of chosen) {
    const { text, block, line, listed, lead } = statements[at]!;
    const follows = (other: Statement | undefined): boolean =>
      listed ? other?.line === line : other?.block === block;
    const [before, after] = [statements[at - 1], statements[at + 1]];
    if (lead !== undefined) chosen.add(lead);
    if (follows(before) && (listed || LEANS_BACK.test(text) || LIMITS.test(text)))
      chosen.add(at - 1);
    // A question or a label announces the next statement, and says nothing itself.
    const announces = /[?:]$/.test(text) && after?.lead !== at;
    if (after && (announces || (follows(after) && LIMITS.test(after.text)))) chosen.add(at + 1);
    if (after && /^(however|but|except|unless|note)\b/i.test(after.text)) chosen.add(at + 1);

    const list = listAround(statements, at);
    const isBareLead = after?.lead === at && !list.some((item) => item > at && chosen.has(item));
    if (isBareLead || lengthOf(statements, list) <= SHORT_LIST)
      for (const item of list) chosen.add(item);
  }
  return [...chosen].sort((a, b) => a - b);
}

/** The whole list or table that a statement is in, or introduces. */
function listAround(statements: readonly Statement[], at: number): number[] {
  const member = statements[at + 1]?.lead === at ? statements[at + 1]! : statements[at]!;
  if (!member.listed) return [];
  return [...statements.keys()].filter((other) => {
    const { listed, block, lead } = statements[other]!;
    return listed && (block === member.block || (lead !== undefined && lead === member.lead));
  });
}

function lengthOf(statements: readonly Statement[], positions: readonly number[]): number {
  return positions.reduce((sum, at) => sum + statements[at]!.text.length + 1, 0);
}

/** An ellipsis marks whatever is left out between two statements. */
function joined(statements: readonly Statement[], positions: readonly number[]): string {
  return positions
    .map((at, place) => {
      const { text, line } = statements[at]!;
      const previous = positions[place - 1];
      if (previous === undefined) return text;
      const gap = previous === at - 1 ? "" : " …";
      return `${gap}${statements[previous]!.line === line ? " " : "\n"}${text}`;
    })
    .join("");
}
