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
const ROLE = String.raw`(?:manager|boss|supervisor|colleague|co-?worker|teammate|team|report|ceo|director|friend|wife|husband|employee|everyone|everybody|someone|somebody|else|other|staff)s?`;
const NOBODY = new RegExp(
  String.raw`^(?:${MONTH}|${WEEKDAY}|today|tomorrow|yesterday|(?:day|week|month|quarter|year)s?|company|employer|job|work|let|one|people|it|much|many)$`,
);

const PLAINLY_ANOTHER = new RegExp(
  String.raw`\b(?:his|her|their|${ROLE}(?:'s?)?(?<!employee|report|staff)) (?:(?:net|gross|last|latest|annual|earned|sick|casual|monthly) )*${RECORD}\b(?! me\b)|\b${RECORD} (?:of|for) (?:my |the |an?other |all |our )?${ROLE}\b(?! (?:event|outing|offsite))|\b(?:does|did|do|is|has) (?:he|she|(?:my|the|our) ${ROLE}) (?:earn|make|get paid|paid|have left|have$|taken)`,
);
const OWNER = String.raw`\b(${NAME})'s (?:\w+ ){0,2}${RECORD}\b`;
const PERHAPS_A_NAME = [
  String.raw`\b(?:for|on behalf of) (${NAME})$`,
  String.raw`\b${RECORD} (?:of|for) (?:employee |id )?(${NAME})`,
  String.raw`\b(?:does|did|has|is|was) (${NAME})(?: ${NAME})? (?:earn|make|making|get|paid|have|taken?|used?)\b`,
  String.raw`\b(${NAME}) (?=${RECORD}\b)`,
];

const ONLY_YOUR_OWN =
  "I can only show or change your own pay, leave and details, not anyone else's.";

export function refuseOthers({ database }: Deps): Refusal {
  const knows: KnowsPerson = (word) => isSomeonesName(database, word);
  return async (text, user) =>
    (await isAboutAnother(text, user, knows)) ? ONLY_YOUR_OWN : undefined;
}

/** Whether a question is about someone else's pay, leave or details. */
async function isAboutAnother(message: string, user: Caller, knows: KnowsPerson): Promise<boolean> {
  const text = spellOut(message.slice(0, 1000)).replace(/[?.!]+$/, "");
  if (PLAINLY_ANOTHER.test(text)) return true;
  const own = [user.id, ...user.name.split(" ")].map((word) => word.toLowerCase());
  const others = (pattern: string): string[] =>
    Array.from(text.matchAll(new RegExp(pattern, "g")), (match) => match.slice(1).join("")).filter(
      (word) => !own.includes(word) && !NOBODY.test(word) && !isStopWord(word),
    );
  if (others(OWNER).length > 0) return true;
  const suspects = PERHAPS_A_NAME.flatMap(others).slice(0, 4);
  if (suspects.length === 0) return false;
  const stranger = /\b(?:(?:salary|pay|payslip|balance) of|does|did) (\p{Lu}\p{Ll}+|[A-Z]+\d+)\b/u
    .exec(message)?.[1]
    ?.toLowerCase();
  if (stranger && suspects.includes(stranger)) return true;
  return (await Promise.all(suspects.map(knows))).includes(true);
}
