import { spellOut } from "../../common/text.js";
import { words } from "../../search/terms.js";
import { type Idea, ideasIn, isTopic } from "./search/ideas.js";
import { ASKS, clausesOf } from "./search/question.js";
import { isAspect, isDeterminer } from "./search/vocabulary.js";

const CONTINUES = /^((and|but|also|then|or|(what|how) about|what(?= if)|same for)\b[\s,]*)+/i;
/** It opens a condition on the question, and not another subject. */
const QUALIFIES = /^(during|if|when|while|after|before|as|in|on|at|with|without|from|under)\b/i;
const REFERS_BACK = /\b(it|that|this|they|them|those|these)\b/i;
/** Each reads the whole question again, and a pasted text may have thousands of lines. */
const MOST_FOLLOW_UPS = 20;

/** A question, and the latest condition that was put on it. */
interface Thread {
  question: string;
  condition?: string;
}

/** The one question that some lines come to, when each may follow up on those before it. */
export function standingQuestion(lines: readonly string[]): string {
  const from = Math.max(1, lines.length - MOST_FOLLOW_UPS);
  const first: Thread = { question: lines.slice(0, from).join(" ") };
  const { question, condition = "" } = lines.slice(from).reduce(followUp, first);
  return `${question} ${condition}`.trim();
}

function followUp({ question, condition }: Thread, line: string): Thread {
  const said = clausesOf(line).join(" ");
  const fragment = said.replace(CONTINUES, "");
  const subjects = subjectsIn(fragment);
  const wasAsked = question.includes("?") || clausesOf(question).some((each) => ASKS.test(each));

  if (ASKS.test(fragment) && !/^when (i|you|we)\b/i.test(fragment)) {
    if (!wasAsked) return { question: `${question.replace(/[\s.,!]*$/, ".")} ${fragment}` };
    if (subjects.length > 0 && !REFERS_BACK.test(fragment)) return { question: fragment };
    return { question: aboutSameSubject(fragment, question) };
  }
  // Not a follow-up, but the next line of one message.
  if (!wasAsked && fragment === said) return { question: `${question} ${condition ?? ""} ${line}` };
  const asked = question.replace(/[\s?.!]+$/, "");
  if (subjects.length === 0 || QUALIFIES.test(fragment))
    return { question: asked, condition: fragment };
  return { question: withSubject(asked, fragment, subjects[0]!) };
}

function subjectsIn(text: string): Idea[] {
  return ideasIn(text, () => true).filter(
    (idea) => isTopic(idea) && idea.words.length > 0 && !idea.concepts.every(isAspect),
  );
}

/** "Is it paid?" after "How long is maternity leave?" no longer asks how long. */
function aboutSameSubject(followUp: string, question: string): string {
  const subject = subjectsIn(question).flatMap((idea) => idea.words);
  return subject.length > 0 ? `${followUp} (${subject.join(" ")})` : `${question} ${followUp}`;
}

/** Puts a new subject in the place of the one that is most like it. */
function withSubject(question: string, fragment: string, subject: Idea): string {
  const family = ({ concepts, near }: Idea): string[] => [...concepts, ...near];
  const isLike = (idea: Idea): boolean => family(idea).some((id) => family(subject).includes(id));
  const subjects = subjectsIn(question);
  const old = subjects.find(isLike) ?? subjects.at(-1);
  if (!old) return fragment;
  const said = words(spellOut(question)).filter((word) => !isDeterminer(word));
  const rest = ` ${said.join(" ")} `.split(` ${old.words.join(" ")} `);
  const put = fragment.replace(/^for |[\s?.!]+$/gi, "");
  // "Leave" belongs to the old subject, unless the new one is a kind of leave too.
  const after = isLike(old) && !/\bleave$/i.test(put) ? rest[1] : rest[1]?.replace(/^leave /, "");
  return `${rest[0]} ${put} ${after ?? ""}`.trim();
}
