import { latest } from "../../../common/text.js";
import { isStopWord, isTypoOf, words } from "../../../search/terms.js";
import { MONTH, WEEKDAY } from "../../calendar/date-words.js";
import { isAnyLeave, typesMatching } from "../leave-types.js";

/** People say these of any leave, so a more particular word wins. */
const GENERAL = new Set(["vacation", "holiday", "holidays", "paid", "pto", "pay"]);
/** Kinds that the person may not have, and that no other type may stand in for. */
const OTHER_KIND =
  /\b(sick|casual|unpaid|[mp]aternity|parental|adoption|bereavement|compassionate|sabbatical|[cs]l|study(?= leave)|marriage(?= leave)|comp(?=[ -]?off))\b/;

const RELATIVE = String.raw`(?:kid|kiddo|child|children|son|daughter|baby|toddler|little one|boy|girl|wife|husband|partner|spouse|mother|mum|mom|father|dad|parent|sister|brother|grand\w+|in-law|nanny|childminder|dog|cat|s?he|they)s?`;
const ILLNESS = String.raw`(?:sick|ill|unwell|poorly|fever|flu|covid|migraine|headache|chicken ?pox|food poisoning|(?:stomach|tummy) (?:bug|ache|upset)|(?:a|bad) (?:cold|cough|temperature)|vomiting|throwing up|under the weather|not (?:feeling |keeping )?(?:very |too |so )?well|(?:not feeling|n['’]?t feel) (?:well|good|great)|feel(?:ing)? (?:awful|terrible|rough|rubbish|horrible))`;
const ANOTHERS_ILLNESS = new RegExp(
  String.raw`\b${RELATIVE}\b(?:(?!\b(?:i|me|so)\b)[^,.;]){0,40}?\b${ILLNESS}\b(?! (?:leave|days?)\b)|\b(?:sick|ill|unwell) ${RELATIVE}\b`,
  "g",
);
const UNPLANNED =
  /(?:\bnot|n['’]?t|\bunable to) (?:be able to |going to )?(?:be|come|coming|make it|get) (?:in|into|to (?:the )?(?:work|office))\b/;

/** Words that may look like a type and are not the one wanted. */
const ASIDES = [
  ANOTHERS_ILLNESS,
  /\blop (?=off|.* off the)/g,
  /\b(leave|keep|save) my \w+( \w+)? (alone|for later|as it is)|\bsave my \w+/g,
  /\b(no|out of) (more )?\w+( leaves?| days?)? (left|remaining|so)\b/g,
  /(\b(instead of|rather than|not)|n['’]?t (use|want|touch)) (my |an? |as |from )?\w+/g,
  /\b(because|since|as (i|we|my(?! \w+ (leave|days?)\b))|note:) (?:(?!\b(?:let['’]?s|please|so|(?:can|could) (?:you|we|i))\b)[^,.;])*/g,
  /\b\w+['’]s (annual|sports) day\b/g,
  /\bfor (my|an?|our|some) (?!fever|funeral|casual|sick)\w{4,}\b(?! (leave|days?|off|time)\b)/g,
  /\bpl\b(?=\.? (apply|book|mark|put|show|tell|check|cancel|approve)\b)/g,
];

/** Where a type's name stands. `NO_TYPE` lists what else stands there. */
const BEFORE_LEAVE =
  /\b([a-z]+)(?= leaves?\b(?! (?:at|early|it|out|the|that)\b))|\b(personal|floating|wellness|health|duty)(?= (?:days?|holiday)\b| (?:on|from)\b)/g;
const NO_TYPE = new RegExp(
  `^(?:${MONTH}|${WEEKDAY}|today|tomorrow|yesterday|morning|afternoon|day|week|hour|half|full|one|two|three|four|five|` +
    "(?:book|ap+l|tak|request|need|want|log|mark|schedul|submit|preview|plan|add|rais|fil|arrang|cost|us|get|put|grant|approv|avail|requir|chang|mov|extend|shorten|record|enter|register|mak|keep|cancel|start|end)(?:e|y|ed|t?ing|ying)?|" +
    "st|nd|rd|th|took|like|please|pls|plz|kindly|same|whole|entire|type|flight|train|some|more|extra|new|another|enough|much|many|short|long|urgent|regular|normal)s?$",
);

function withoutAsides(line: string): string {
  const plain = line
    .replace(new RegExp(String.raw`\b${ILLNESS}\b`, "g"), "sick")
    .replace(/\b(without pay|loss of pay|no pay|not paid)\b/g, "unpaid");
  return ASIDES.reduce((rest, aside) => rest.replace(aside, ""), plain);
}

/** A sick child, or "I won't be in", could be any of several types, and is no holiday. */
export function leavesTypeOpen(text: string): boolean {
  const said = text.toLowerCase();
  const isOpen = said.search(ANOTHERS_ILLNESS) >= 0 || UNPLANNED.test(said);
  return isOpen && !namesOrdinaryType(said);
}

/** "Vacation" and "PTO" name the ordinary type, when nothing more particular is said. */
export function namesOrdinaryType(text: string): boolean {
  return words(withoutAsides(text.toLowerCase())).some((word) => GENERAL.has(word));
}

function mayNameType(word: string): boolean {
  return /^\D\D+$/.test(word) && !isStopWord(word) && !GENERAL.has(word) && !isAnyLeave(word);
}

const spaced = (text: string): string => ` ${words(text).join(" ")} `;

/** Types named in full come first. One that the person lacks is given as it was said. */
function typesIn(said: string, types: readonly string[]): string[] {
  let rest = spaced(said);
  const found: string[] = [];
  for (const type of types.toSorted((a, b) => b.length - a.length)) {
    if (isAnyLeave(type) || !rest.includes(spaced(type))) continue;
    rest = rest.replaceAll(spaced(type), " ");
    found.push(type);
  }
  const spelled = types.flatMap(words);
  for (const word of words(rest).filter(mayNameType)) {
    const fitting = typesMatching(
      spelled.find((known) => isTypoOf(word, known) || known === `${word}ness`) ?? word,
      types,
    );
    if (fitting.length === 1) found.push(...fitting);
  }
  return found.length > 0 ? [...new Set(found)] : (OTHER_KIND.exec(said)?.slice(1) ?? []);
}

/** The particular type that a text names. */
export function leaveTypeIn(text: string, types: readonly string[]): string | undefined {
  return latest(text.toLowerCase(), (line) => typesIn(withoutAsides(line), types)[0]);
}

/** Every type that a booking names, the unknown word of "foo leave" included. */
export function typesToBook(text: string, types: readonly string[]): string[] | undefined {
  const lines = text.toLowerCase().split("\n").map(withoutAsides);
  for (const [at, said] of [...lines.entries()].reverse()) {
    const named = typesIn(said, types);
    if (named.length > 0) return named;
    const unknown = said
      .match(BEFORE_LEAVE)
      ?.find((word) => mayNameType(word) && !NO_TYPE.test(word));
    if (unknown) return [unknown];
    // "Vacation", in reply to "which type?", overrules an earlier line.
    if (at > 0 && namesOrdinaryType(said)) return undefined;
  }
  return undefined;
}

/** What plain "leave" or "a day off" is taken from, when only one type can be meant. */
export function ordinaryType(types: readonly string[]): string | undefined {
  const [only, other] = types.length === 1 ? types : typesMatching("vacation", types);
  return other ? undefined : only;
}

/** The text with "leave" in place of a company's own name for it, such as "RTT" or "Flexi Day". */
export function withPlainLeave(text: string, types: readonly string[]): string | undefined {
  const names = types.map((type) =>
    words(type)
      .filter((word) => !isAnyLeave(word))
      .join(" "),
  );
  const name = names.find((own) => own && !isStopWord(own) && spaced(text).includes(` ${own} `));
  return (
    name &&
    text.replace(new RegExp(`${name.replaceAll(" ", "\\W+")}( days?| time| hours)?`, "i"), "leave")
  );
}
