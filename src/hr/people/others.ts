import { spellOut } from "../../common/text.js";
import type { Caller } from "../../pipeline/tool.js";
import { isStopWord } from "../../search/terms.js";
import { MONTH, WEEKDAY } from "../calendar/date-words.js";
import type { Deps } from "../capability.js";
import type { Refusal } from "../phrasing.js";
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

/** Whether a question names someone else as the owner of a record. The router notices roles, such as "my boss". */
async function isAboutAnother(message: string, user: Caller, knows: KnowsPerson): Promise<boolean> {
  const text = spellOut(message.slice(0, 1000)).replace(/[?.!]+$/, "");
  const own = [user.id, ...user.name.split(" ")].map((word) => word.toLowerCase());
  const others = (pattern: string): string[] =>
    Array.from(text.matchAll(new RegExp(pattern, "g")), (match) => match.slice(1).join("")).filter(
      (word) => !own.includes(word) && !NOBODY.test(word) && !isStopWord(word),
    );
  const suspects = PERHAPS_A_NAME.flatMap(others).slice(0, 4);
  if (suspects.length === 0) return false;
  const stranger = STRANGER.exec(message)?.slice(1).join("").toLowerCase();
  if (stranger && suspects.includes(stranger)) return true;
  return (await Promise.all(suspects.map(knows))).includes(true);
}
