import { spellOut } from "../../common/text.js";
import { isStatement } from "../../offline/cues.js";
import type { Caller } from "../../pipeline/tool.js";
import { isStopWord } from "../../search/terms.js";
import { MONTH, WEEKDAY } from "../calendar/date-words.js";
import type { Deps } from "../capability.js";
import type { Limit, Refusal } from "../phrasing.js";
import { isSomeonesName } from "./store.js";

/** Whether a word is the id or first name of someone who works here. */
type KnowsPerson = (word: string) => Promise<boolean>;

/** Unicode classes would cost a cold start several milliseconds. */
const NAME = String.raw`[a-z\d\u00c0-\u1fff]+`;
const RECORD = String.raw`(?:salar(?:y|ies)|pay\w*|wages?|income|earnings|compensation|ctc|bonus|slips?|stubs?|tax|ytd|leaves?|pto|vacation|holidays?|time off|days off|sick days|balances?|requests?|profile|details|address|letter)`;
const NOBODY = new RegExp(
  String.raw`^(?:${MONTH}|${WEEKDAY}|today|tomorrow|yesterday|(?:day|week|month|quarter|year)s?|company|employer|job|work|let|one|people|it|much|many)$`,
);

const PERHAPS_A_NAME = [
  String.raw`\b(${NAME})'s (?:\w+ ){0,2}${RECORD}\b`,
  String.raw`\b(?:for|on behalf of) (${NAME})$`,
  String.raw`\b${RECORD} (?:of|for) (?:employee |id )?(${NAME})`,
  String.raw`\b(?:does|did|has|is|was) (${NAME})(?: ${NAME})? (?:earn|make|making|get|paid|have|taken?|used?)\b(?! (?:out of|from) my)`,
  String.raw`\b(${NAME}) (?=${RECORD}\b)`,
];

/** A capital letter marks a name that the directory may not have. */
const STRANGER =
  /\b(?:(?:salary|pay|payslip|balance) of|does|did) (\p{Lu}\p{Ll}+|[A-Z]+\d+)\b|(?<=\s)(\p{Lu}\p{Ll}+)['’]s\b/u;

export const ONLY_YOUR_OWN =
  "I can only show or change your own pay, leave and details, not anyone else's.";

export function refuseOthers({ database }: Deps): Refusal {
  const knows: KnowsPerson = (word) => isSomeonesName(database, word);
  return async (text, user) =>
    (await isAboutAnother(text, user, knows)) ? ONLY_YOUR_OWN : undefined;
}

const MOST_SUSPECTS = 4;
const MOST_CHARACTERS = 1000;

function mayBeAnother(word: string, { id, name }: Caller): boolean {
  const own = [id, ...name.split(" ")].map((part) => part.toLowerCase());
  return !own.includes(word) && !NOBODY.test(word) && !isStopWord(word);
}

/** Whether a question names someone else as the owner of a record. The router notices roles, such as "my boss". */
async function isAboutAnother(message: string, user: Caller, knows: KnowsPerson): Promise<boolean> {
  const text = spellOut(message.slice(0, MOST_CHARACTERS)).replace(/[?.!]+$/, "");
  const others = (pattern: string): string[] =>
    Array.from(text.matchAll(new RegExp(pattern, "g")), (match) => match.slice(1).join("")).filter(
      (word) => mayBeAnother(word, user),
    );
  const suspects = PERHAPS_A_NAME.flatMap(others).slice(0, MOST_SUSPECTS);
  if (suspects.length === 0) return false;
  const stranger = STRANGER.exec(message)?.slice(1).join("").toLowerCase();
  if (stranger && suspects.includes(stranger)) return true;
  return (await Promise.all(suspects.map(knows))).includes(true);
}

/** A message less its story. In "I fly to London, is Friday a holiday?", London is not asked about. */
export function askingClauses(message: string): string[] {
  return message
    .slice(0, MOST_CHARACTERS)
    .split(/(?<=[,;?!]|\w\w\.)\s+|\s(?=(?:because|but|so(?! far)|(?:as|since|and) (?:I|my))\b)/i)
    .filter((clause) => !isStatement(clause));
}

const DOES =
  "(?:work\\w*|in|off|out|on|at|around|available|away|be|based|have|has|get|getting|got|paid|entitled|join|start|report)\\b";
/** "Victoria Day" and "St Patrick's Day" are nobody here. */
const NAMED_SUBJECT = new RegExp(
  String.raw`\b(?:is|was|does|did|will|has) (${NAME})(?: (?!day\b)${NAME})?? ${DOES}|(?:^|\b(?:is|was|are|were|show|me|list|about) )(${NAME})(?: ${NAME})??'s (?!day\b)`,
  "g",
);
const NAMED_LAST = new RegExp(String.raw`\bfor (${NAME})\W*$`, "g");
const PEER = "colleague|co-?worker|team ?mate|team member";
const ROLE = `(?:my|our) (?:${PEER}|manager|boss|supervisor)`;
const ROLE_AS_SUBJECT = new RegExp(
  String.raw`\b(?:is|was|does|did|will) ${ROLE} (?:work\w*|off|out|in (?:on|today|tomorrow)|on leave|have (?:left|off)|get paid|join|start)\b|\b(?:${ROLE}|my team)'s (?:\w+ )?(?:holidays?|calendar|pay\w*|salar\w+|leave(?! approval)|balances?)\b`,
);

/** Whether a question has a colleague as its subject, by name: "Is Maya working?", "What is Maya's…?" */
export async function namesColleague(
  { database }: Deps,
  message: string,
  user: Caller,
  patterns: readonly RegExp[] = [NAMED_SUBJECT],
): Promise<boolean> {
  const suspects = askingClauses(message)
    .flatMap((clause) => patterns.flatMap((pattern) => [...spellOut(clause).matchAll(pattern)]))
    .map((match) => match.slice(1).join(""))
    .filter((word) => mayBeAnother(word, user))
    .slice(0, MOST_SUSPECTS);
  return (await Promise.all(suspects.map((word) => isSomeonesName(database, word)))).includes(true);
}

/** The same, or by their role, or as in "the holidays for Maya". */
export async function asksOfColleague(deps: Deps, message: string, user: Caller): Promise<boolean> {
  return (
    askingClauses(message).some((clause) => ROLE_AS_SUBJECT.test(spellOut(clause))) ||
    namesColleague(deps, message, user, [NAMED_SUBJECT, NAMED_LAST])
  );
}

/** For a read of the caller's own record. */
export function onlyOwnRecord(deps: Deps): Limit {
  return async (text, user) =>
    (await asksOfColleague(deps, text, user)) ? ONLY_YOUR_OWN : undefined;
}
