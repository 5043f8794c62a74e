// How English marks a reply, a refusal or a question, whatever the subject.
import { spellOut } from "../common/text.js";

export const QUOTED = /"([^"\n]+)"|“([^”\n]+)”|`([^`\n]+)`|(?<!\w)'([^'\n]+)'(?!\w)/g;

const FILLER =
  "(?:(?:and|also|but|so|then|oh|ok|okay|actually|well|please|no|wait|hi|hey)\\b[\\s,]*)*";
const FACTS = "what|when|where|who|whose|which|why|how|is|are|am|was|were|does|did|has|do i|have i";
const REQUESTS = "can|could|will|would|should|may|show|tell|give|list|check|find|look";
const YES_WORD =
  "y|yes|yeah|yep|yup|sure|ok|okay|please|go ahead|do it|do that|do|confirm|confirmed|sounds good|of course|alright|all right";
const NO_WORD =
  "n|no|nope|nah|not now|not really|not yet|never ?mind|forget (?:it|that|about it)|stop|leave it|skip it|no need|do not|do not bother|it is fine|that is all";

const onlyOf = (words: string): RegExp =>
  new RegExp(`^(?:${words})(?:[\\s,.!]+(?:${words}|thanks|thank you))*[\\s.!]*$`);
const opening = (words: string): RegExp => new RegExp(`^\\W*${FILLER}(?:${words})\\b`);
/** Cues are at the start, so a long message costs no more than a short one. */
const cue =
  (pattern: RegExp) =>
  (text: string): boolean =>
    pattern.test(spellOut(text.trim().slice(0, 120)));

export const isYes = cue(onlyOf(YES_WORD));
export const isNo = cue(onlyOf(NO_WORD));
export const asksForFacts = cue(opening(FACTS));
export const opensRequest = cue(opening(`${FACTS}|${REQUESTS}`));
export const isQuestion = (text: string): boolean => opensRequest(text) || text.endsWith("?");
export const opensNewTopic = cue(/^(and|also|then|plus|by the way|btw|separately)\b/);
export const opensFollowUp = cue(
  /^\W*(and|(ok|okay|so|then|but)?\W*(what|how) about|what if|same for|now|actually|make (it|that)|no|sorry|i meant?|instead|for|in|try|only|just)\b/,
);
/** A question of what is allowed or how things work, which no record answers. */
export const asksHowItWorks = cue(
  /^\W*(how (is|are|do i(?! (see|check|find|get my)))|will you|is there an?|is \w+( \w+)? \w+ (from|at)|what if|where (do|should) i (?!see|find))\b|(^\W*|, )(can i(?! (see|get|have|check|know|view))|do i (still|need to))\b/,
);
export const asksWhatIsAllowed = cue(/\b((can|may) i (take|be|claim|use)|do i get)\b/);
export const pointsBack = cue(/\b(this|that|it|above)\b/);
/** "Can I report something?" and "How do I report?", but not "Can I report this?". */
export const pointsElsewhere = (text: string): boolean =>
  /\b(some|any)(thing|one|body)\b/i.test(text) ||
  (opensRequest(text) && !pointsBack(text.replace(/^\S+ \S+/, "")));

/** "Don't book it", but not "I don't know how to book it". */
export const isNegated = cue(
  new RegExp(
    `^\\W*${FILLER}(?:(?:i|we|you|there) (?:really |would |am |is |have )?)?` +
      "(?:(?:do|should|will|must) not|not|never|no need|no longer|rather not|decided not|hold off)" +
      "(?! (?:know|have|understand|think|get|see|feel|feeling|remember|sure|well|able|be|mind|happy|(?:need|want) (?:my|the|that|\\w+day)))\\b",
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
