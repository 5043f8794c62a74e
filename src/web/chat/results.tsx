import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { clip, oneLine } from "../../common/text.js";
import { CARDS, LINKS } from "../capabilities.js";
import { CrashBoundary } from "../ui/states.js";
import { Markdown } from "./markdown.js";
import { type Call, isEarly, type Turn } from "./turns.js";
import type { Conversation } from "./use-conversation.js";

/** A result that was cut to fit would make a picture that looks whole. */
function isWhole({ result }: Call): boolean {
  return result?.ok === true && !result.truncated;
}

function hasCard(call: Call): boolean {
  return CARDS.has(call.name) && isWhole(call);
}

/** One call for each card. A model may look the same thing up twice, or start a document and then fetch it. */
export function withCards(calls: Call[]): Call[] {
  const pictured = calls.filter(hasCard);
  const subjects = pictured.map(({ result }) => JSON.stringify(result?.document_id ?? result));
  return pictured.filter((_, at) => subjects.indexOf(subjects[at]!) === at);
}

/** Whether every result that an answer may have worded is `shown` as a card. */
export function isPictured(calls: Call[], shown: Call[]): boolean {
  const worded = calls.filter(
    (call) => call.result?.ok && (call.by !== "guess" || shown.includes(call)),
  );
  return worded.length > 0 && worded.every((call) => hasCard(call) && shown.includes(call));
}

export function ResultCards({ calls, folded }: { calls: Call[]; folded?: boolean }): ReactNode {
  const cards = calls.map(({ id, name, result }) => {
    const View = CARDS.get(name)!;
    return (
      <CrashBoundary key={id} fallback={null}>
        <View {...result} />
      </CrashBoundary>
    );
  });
  if (!folded || cards.length === 0) return cards;
  return (
    <details className="in-full">
      <summary>
        <ChevronRight /> Show in full
      </summary>
      <div className="stack">{cards}</div>
    </details>
  );
}

export function ResultLinks({ turn: { calls, question, answer } }: { turn: Turn }): ReactNode {
  return [...LINKS].map(([tool, View]) => {
    const own = calls.filter((call) => call.name === tool && isWhole(call));
    if (own.length === 0) return null;
    const others = calls.filter(({ name }) => name !== tool).map(({ result }) => result);
    const elsewhere = `${question}\n${JSON.stringify(others)}`;
    return (
      <CrashBoundary key={tool} fallback={null}>
        <View outputs={own.map(({ result }) => result!)} reply={answer} elsewhere={elsewhere} />
      </CrashBoundary>
    );
  });
}

interface FactsProps {
  turn: Turn;
  facts: Conversation["facts"];
}

function textsOf(calls: Call[], facts: Conversation["facts"]): string[] {
  return [...new Set(calls.filter(isEarly).flatMap(({ id }) => facts.get(id) ?? []))];
}

/** The card of a result that lists nothing is blank. */
function listsNothing({ result }: Call): boolean {
  const lists = Object.values(result ?? {}).filter(Array.isArray);
  return lists.length > 0 && lists.every((list) => list.length === 0);
}

/** The results that no card shows, in words. They stand in for the answer until it is whole. */
export function Facts({ turn, facts }: FactsProps): ReactNode {
  const unpictured = turn.calls.filter((call) => !hasCard(call) || listsNothing(call));
  const said = [...turn.remarks, turn.answer].join("\n");
  return textsOf(unpictured, facts)
    .filter((text) => !said.includes(text))
    .map((text) => (
      <div key={text} className="well fact">
        <Markdown text={text} />
      </div>
    ));
}

const SPOKEN_CHARACTERS = 300;

/** The log is busy, and so silent, until the answer is whole. This reads out the start of each fact meanwhile. */
export function FactAnnouncer({
  turn,
  facts,
}: Partial<FactsProps> & Pick<FactsProps, "facts">): ReactNode {
  return (
    <div className="unseen" aria-live="polite">
      {textsOf(turn?.calls ?? [], facts).map((text) => (
        <p key={text}>{clip(spoken(text), SPOKEN_CHARACTERS)}</p>
      ))}
    </div>
  );
}

/** Markdown's marks would be read out by name. */
function spoken(markdown: string): string {
  const marks = /\\(.)|^[-|: ]+$|^[->] |[*_|]/gm;
  return oneLine(markdown.replace(marks, (_, escaped = "") => escaped));
}
