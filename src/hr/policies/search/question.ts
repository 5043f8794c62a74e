import { type Idea, ideasIn, isTopic } from "./ideas.js";

/** What a message asks, without its courtesies and asides. */
export interface Question {
  /** What stands for it in the embeddings. */
  text: string;
  ideas: Idea[];
  /** What only its back-story mentions. An answer may have it, but need not. */
  background: Idea[];
  /** What a statement that answers it is likely to hold. */
  expects: RegExp | undefined;
  /** It asks after a whole topic, which a mention in passing does not answer. */
  wantsTopic: boolean;
  /** It is put as one asks an employer, and not as one asks about the world. */
  aboutWork: boolean;
}

const COURTESY =
  /^((hi|hello|hey|hiya|dear|good (morning|afternoon|evening))( there| team| all| hr| sir| ma['’]?am| folks)?|(many )?thanks?( you)?( in advance| a lot| so much)?|thx|cheers|(kind |best )?regards|sorry( to bother you| if .*)?|(i )?hope (you|all|this).*|(just )?(a |one )?(quick|silly|dumb|random|more) (one|q|question)|(i have|i['’]ve got) a question|(i was |i['’]m |just |also )*(wondering|curious)|ok(ay)?|so|also|btw|please|pls)\b[\s,.!:;-]*/i;
/** "Do not look up my payslip", "I'm not asking about sick leave". */
const ASIDE =
  /^(please )?((i |i['’]?m |i am |this is |it['’]?s )?not (asking|talking|looking|interested|about|after|my|the)|(i )?(do not|don['’]?t) (show|look|pull|open|fetch|check|tell|give|send|book|mean|care|(need|want) (to (see|know)|my|the|you))|no need (to|for)|never ?mind|forget (about|my|the)|ignore (my|the)|i (already )?know (about|my|the))\b/i;
const CLAUSE_END = /(?<=[.!?;\n])\s+|\n|\s[-–—]+\s|(?<=,)\s+|\s(?=but\b)/;
export const ASKS =
  /^((and|but|so|just|also) )*(what|whats|when|where|who|which|why|how|is|are|am|do|does|can|could|may|will|would|should|must|tell me|explain|any)\b/i;

const WANTS_TOPIC =
  /\b((is|are) there|do(es)? (we|i|you|the company) (get|have|offer|provide)(?! to)|polic(y|ies)|procedure|what(['’]?s| is| are) (the|our))\b/i;

const ABOUT_WORK = /\b(we|our|company|work|office|policy|allowed|can i|do i (get|have|need))\b/i;

const NUMBER = String.raw`(\d|\b(an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|half)\b)`;
const DURATION = String.raw`${NUMBER}[\s)-]*(\p{L}+ ){0,2}(minute|hour|day|week|month|year)|\| \d`;
const SUM = String.raw`\d ?(%|percent|lakh|p\b)|(\p{Sc}|\b(rs|inr|usd|gbp|eur)\b)[. ]*\d`;
const MOMENT = String.raw`\d(st|nd|rd|th|:\d| ?[ap]m)|\b(jan|febr)uary|\b(march|april|june|july|august|\w+ber|(mon|tues|wednes|thurs|fri)day|every|first|last|monthly|annually)\b`;
const EXPECTED = (
  [
    [/\bhow (many|long|far|early|soon)\b|\bnotice\b/i, DURATION],
    [/\b(when|how often|what (day|time|date)|deadline|last date)\b/i, `${MOMENT}|${DURATION}`],
    [
      /\bhow (much|big)\b|\b(amount|limit|max\w*|cap|entitle\w*|allowance|quota|rate|budget)\b/i,
      `${SUM}|${DURATION}`,
    ],
  ] as const
).map(([asked, answer]) => [asked, new RegExp(answer, "iu")] as const);

export const FIGURE = new RegExp(`${SUM}|${DURATION}`, "iu");

export function readQuestion(message: string, isKnown: (term: string) => boolean): Question {
  const clauses = clausesOf(message);
  const whole = clauses.join(" ");
  const from = clauses.findIndex((clause) => ASKS.test(clause));
  const asking = clauses.slice(Math.max(0, from)).join(" ");
  const form = {
    expects: EXPECTED.find(([asked]) => asked.test(asking))?.[1],
    wantsTopic: WANTS_TOPIC.test(asking),
    aboutWork: ABOUT_WORK.test(whole),
  };
  const [ideas, all] = [ideasIn(asking, isKnown), ideasIn(whole, isKnown)];
  const told = all.filter(({ key }) => !ideas.some((idea) => idea.key === key));
  if (ideas.some((idea) => isTopic(idea) && idea.kind === "named"))
    return { ...form, text: asking, ideas, background: told };
  // In "My aunt died. How many days do I get?", the story holds the subject.
  const counts = (idea: Idea): boolean =>
    !told.includes(idea) || isTopic(idea) || !all.some(isTopic);
  return {
    text: whole,
    ideas: all.filter(counts),
    background: all.filter((idea) => !counts(idea)),
    ...form,
  };
}

export function clausesOf(message: string): string[] {
  const clauses = message.split(CLAUSE_END).map(withoutCourtesy).filter(Boolean);
  const meant = clauses.filter((clause) => !ASIDE.test(clause));
  return meant.length > 0 ? meant : clauses;
}

function withoutCourtesy(clause: string): string {
  const rest = clause.trim().replace(COURTESY, "");
  return rest === clause ? rest : withoutCourtesy(rest);
}
