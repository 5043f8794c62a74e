// How English marks a reply, a refusal or a question, whatever the subject.
import { oneLine, spellOut } from "../common/text.js";

export const QUOTED = /"([^"\n]+)"|“([^”\n]+)”|`([^`\n]+)`|(?<!\w)'([^'\n]+)'(?!\w)/g;

const FILLER =
  "(?:(?:and|also|but|so|then|oh|ok|okay|actually|well|please|no|wait|hi|hey)\\b[\\s,]*)*";
const FACTS = "what|when|where|who|whose|which|why|how|is|are|am|was|were|does|did|has|do i|have i";
const REQUESTS = "can|could|will|would|should|may|show|tell|give|list|check|find|look";
const YES_WORD =
  "y|yes|yeah|yep|yup|sure|ok|okay|please|go ahead|do it|do that|do|confirm|confirmed|sounds good|of course|alright|all right|go for it|go on|let.?s do it|that works|looks good|correct|(?:submit|send|book|file) it|submit|then";
const NO_WORD =
  "n|no|nope|nah|not now|not really|not yet|never ?mind|forget (?:it|that|about it)|stop|leave it|skip it|no need|do not|do not bother|it is fine|that is all|not that|(?:scratch|scrap|ignore) that|keep it";

const onlyOf = (words: string): RegExp =>
  new RegExp(`^(?:${words})(?:[\\s,.!]+(?:${words}|thanks|thank you))*[\\s.!]*$`);
const opening = (words: string): RegExp => new RegExp(`^\\W*${FILLER}(?:${words})\\b`);
/** Cues are at the start, so a long message costs no more than a short one. */
const cue =
  (pattern: RegExp) =>
  (text: string): boolean =>
    pattern.test(spellOut(text.trim().slice(0, 120)));

export const isYes = cue(onlyOf(YES_WORD));
const onlyNo = cue(onlyOf(NO_WORD));
export const isNo = (text: string): boolean =>
  onlyNo(
    text
      .slice(0, 120)
      .replace(/\b(actually|wait|oh|sorry|hmm+)\b[\s,]*/gi, "")
      .replace(/[\s,]+$/, ""),
  );
export const asksForFacts = cue(opening(FACTS));
export const opensRequest = cue(opening(`${FACTS}|${REQUESTS}`));
export const isQuestion = (text: string): boolean => opensRequest(text) || text.endsWith("?");
export const opensNewTopic = cue(/^(and|also|then|plus|by the way|btw|separately)\b/);
export const opensFollowUp = cue(
  /^\W*(and|(ok|okay|so|then|but)?\W*(what|how) about|what if|same for|now|actually|make (it|that)|no|sorry|i meant?|instead|for|in|try|only|just)\b/,
);
const IT = String.raw`(?:it|that|this|them|(?:the|that|my) (?:whole thing|booking|request|dates))`;
const ALTERS = new RegExp(
  String.raw`\b(?:(?:make|move|shift|slide|push|bump|change|switch|swap|extend|lengthen|shorten|reschedule) ${IT}|${IT} (?:to )?(?:be(?! that)|become|run|start|end|kick off)|(?:needs?|please|pls) (?:shift|mov|chang|reschedul)(?:e|ing)?(?= to|\W*$)|^(?:add|drop) \d+\W*$|(?:whole|full|entire|(?:drop|lose|skip|remove) the \w+) day|change of plans?|right the first time)\b`,
  "i",
);
export const soundsLikeCorrection = (text: string): boolean =>
  ((!asksForFacts(text) || /^is it (possible|ok)/i.test(text)) && ALTERS.test(text)) ||
  (!opensRequest(text) &&
    /\b(actually|instead|rather|as well|remove|make (it|that))\b/i.test(text));
/** "Something came up. Scrap that." */
/** "Go ahead with the booking", after a question in between. */
export const resumes = (text: string): boolean => isYes(text) || goesBack(text);
const goesBack = cue(
  opening("(?:now |let.?s )*(?:go ahead with|carry on with|continue with|(?:get |go )?back to my)"),
);
export const callsOff = (text: string): boolean => CALLS_OFF.test(text);
const CALLS_OFF = new RegExp(
  String.raw`(?:^|[,.;!] |\b(?:so|please|pls|just|you) )(?:(?:undo|cancel|scrap|bin|toss|ditch|withdraw|delete|kill|nix|pull|forget|drop) ${IT}(?: one)?|(?:do not|don['’]?t|no need to) (?:apply|book|submit|send|bother)(?: ${IT})?|hold off)(?: please| pls| then| (?:for|as of) now| yet| after all)?(?:$|[,.;!?])`,
  "i",
);
/** It tells of something, and neither asks nor wants. */
export const isStatement = (text: string): boolean => tells(text) && !text.endsWith("?");
const tells = cue(
  new RegExp(
    `^\\W*${FILLER}(?:i|we|my|our|he|she|they|it|this|that|there|the|as|since|because)\\b` +
      "(?!.*\\b(?:need|want|would (?:like|love)|wonder\\w*|wish|hoping|please|request\\w*)\\b)",
  ),
);
export const pointsBack = cue(
  /\b(this(?! (week|month|year|morning|afternoon|\w+day))|that|those|them|it|above)\b/,
);
/** "Can I report something?" and "How do I report?", but not "Can I report this?". */
export const pointsElsewhere = (text: string): boolean =>
  /\b(some|any)(thing|one|body)\b/i.test(text) ||
  (opensRequest(text) && !pointsBack(text.replace(/^\S+ \S+/, "")));

/** "Don't book it", but not "I don't know how to book it". */
export const isNegated = cue(
  new RegExp(
    `^\\W*${FILLER}(?:(?:you )?(?:do|should|must) not|(?:there is )?no need|hold off|without (?:look|show|check|open|pull)ing|` +
      "(?:(?:i|we) (?:am |was )?|this is )?not (?:asking|about)|(?:i|we) (?:really |have )?(?:do not (?:want|need|wish) (?:you )?to|would rather (?:you did )?not|decided not|did not ask))" +
      "(?! (?:know|have|understand|think|get|see (?:my|why|how|the|an?)|feel|remember|mind|(?:need|want) (?:my|the|that|those|\\w+day)))\\b",
  ),
);

const PROSE =
  "message|note|e-?mail(?! address| id)|mail|letter|reply|response|post|announcement|speech|toast|poem|card|greeting|wish|invit(?:e|ation)|reminder|memo|text|paragraph|lines|words|something|template|bio|feedback|review|appraisal|application|resignation|job description|out.of.office|ooo";
/** "Write a farewell message", but not "write out the holidays" or "how do I write one?". */
export const asksToCompose = cue(
  opening(
    "(?:(?:can|could|will|would) you |i (?:need|want|would like) (?:you to |to |help )|help (?:me )?(?:to |with )?|please |pls |kindly |just ){0,3}" +
      "(?:(?:(?:re)?writ(?:e|ing)|draft(?:ing)?|compos(?:e|ing)|(?:re)?word|rephrase|proofread|polish)(?! down| out )|(?:create|prepare|generate|suggest|come up with|put together)(?: me)? (?:an?|some))" +
      `(?: \\S+){0,6}? (?:${PROSE})(?:e?s)?`,
  ),
);

/** "…but I don't want to report it". */
export const forbidsFiling = (text: string): boolean =>
  isNegated(text) && /\b(file|report|raise|record|submit|escalate|open)\b/i.test(text.slice(0, 60));

const ORDINALS = [
  /\b(1|first|1st)\b/,
  /\b(2|second|2nd|two)\b/,
  /\b(3|third|3rd|three)\b/,
  /\b(4|fourth|4th|four)\b/,
];

/** Which of a numbered list a short reply picks, from 0. */
export function choiceIn(text: string): number | undefined {
  const rest = text.toLowerCase().replace(/\b(the|option|number|one|please)\b|[\s.!#)]/g, "");
  const at = ORDINALS.findIndex((ordinal) => ordinal.exec(rest)?.[0] === rest);
  return at < 0 ? undefined : at;
}

/** Whether a reply only repeats words of a choice, as "the confidential one" does. */
export function echoes(reply: string, choice: string): boolean {
  const words = (text: string): string[] =>
    (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).filter(
      (word) => !/^(the|an?|one|option|please|yes|ok|with)$/.test(word),
    );
  const said = words(reply);
  return said.length > 0 && said.every((word) => words(choice).includes(word));
}

export function wordCount(text: string): number {
  return text.trim().split(/\s+/).length;
}

const FRAGMENT_WORDS = 4;
const FOLLOW_UP_WORDS = 12;

/** Too short, or too like an afterthought, to be a request of its own. */
export function isFragment(text: string): boolean {
  return opensFollowUp(text)
    ? wordCount(text) <= FOLLOW_UP_WORDS
    : wordCount(text) <= FRAGMENT_WORDS && !opensRequest(text);
}

const SENTENCE_END =
  /(?<=[?!;]|(?<!\b(?:\d\d?|(?<!['’])[a-z]|mrs?|ms|dr|vs|e\.g))\.)\s+|(?<=\d\.)\s+(?=(?:how|what|when|also|and|please|i|can)\b)|\n+/i;
const SENTENCES_AT_EACH_END = 12;

export function sentencesOf(text: string): string[] {
  const all = text.split(SENTENCE_END).map(oneLine).filter(Boolean);
  const middle = all.splice(
    SENTENCES_AT_EACH_END,
    Math.max(0, all.length - 2 * SENTENCES_AT_EACH_END),
  );
  return middle.length > 0 ? all.toSpliced(SENTENCES_AT_EACH_END, 0, middle.join(" ")) : all;
}
