// How someone says who may read their report, and whether it carries their name.
import { oneLine, spellOut } from "../../../common/text.js";
import { POLITE } from "../../tickets/phrasing.js";

export type Wish = { anonymous: boolean } | { name: string; reads: boolean };

/** The name in a wish about all the handlers. */
export const EVERYONE = "*";

const OPENER =
  "leave|keep|exclude|remove|without|hide|do|not|make|file|report|send|let|only|include|stay|anonym\\w+|i|please|in my";
const CLAUSE_END = new RegExp(
  `[!?;]|(?<!\\b(?:mrs?|ms|dr))\\.(?!\\w)|(?:,|,? and|,? but)(?= (?:${OPENER})\\b)|(?<=anonym\\w{3,5}),? (?=(?:and |but )?(?:${OPENER})\\b)|\\b(?=(?:leaving|excluding) )`,
);
const LONGEST_WISH = 160;

const IT = "(?:it|this|that|(?:the|my|this) (?:case|report|complaint))";
const READ = `(?:see|read|handle|get|know(?: about)?)(?: ${IT})?`;
const SEND = `(?:(?:send|file|report|do) ${IT} )?`;
const whole = (...forms: string[]): RegExp =>
  new RegExp(
    `^(?:(?:but|no|actually|wait)[ ,]+)*${POLITE}(?:${forms.join("|")})(?:[ ,]+(?:please|too|as well|after all|anyway|thanks))*$`,
  );

/** These can mean nothing else, whoever they name. */
const LEAVES_OUT = whole(
  `(?:leave|leaving|keep) (.+) out(?: of ${IT})?`,
  `(?:leave out|leaving out|exclude|excluding) (.+?)(?: from ${IT})?`,
);
const MAY_LEAVE_OUT = whole(
  `${SEND}(?:without|except|not to|not|remove) (.+?)(?: from ${IT})?`,
  `(?:hide|keep) ${IT} (?:away )?from (.+)`,
  `do not (?:let|tell|include|involve|(?:send|show|share) ${IT} (?:to|with)) (.+?)(?: ${READ})?`,
  `i do not want (.+?) (?:to ${READ}|involved|(?:seeing|reading) ${IT})`,
  `(.+) (?:must|should|can) ?not ${READ}`,
);
const LETS_IN = whole(
  `(?:include|add) (.+?)(?: back)?`,
  `let (.+) ${READ}`,
  `(.+) (?:can|may) ${READ}`,
);
const ONLY_TO = whole(
  `only (.+) (?:should|must|is to) ${READ}`,
  `(?:i only want|i want only) (.+) to ${READ}`,
  `(?:let only|only let) (.+) ${READ}`,
  `(?:only )?send ${IT} (?:(?:only|just) to|to only) (.+)`,
  `only send ${IT} to (.+)`,
  `send ${IT} to (.+) (?:only|alone)`,
);
/** In an account, "only Helen can see it" may say who leaked something. */
const MAY_BE_ONLY_TO = whole(`only (?:to )?(.+?)(?: (?:can|may) ${READ})?`, "(.+) only");

const NAMED = whole(
  `${SEND}(?:not anonymous(?:ly)?|(?:in|under|with|use|show) my (?:own )?name)`,
  "(?:i )?do not (?:want|need) (?:it )?to (?:be|stay|remain) anonymous",
);
const UNNAMED = whole(
  "(?:do not tell \\w+|i do not want \\w+ to know) (?:it was me|who i am|my name)",
);
const ANONYMOUS =
  /\banonym(?:ously|ity)\b|(?:^|\b(?:stay|remain|be|is|are|it|this|me) )anonymous\b(?! \w+s\b)|\banonymous (?:report|complaint|case|concern|tip)|\banonymous$|\b(?:without(?: giving| using)?|hide|withhold|leave out|not (?:use|give|show|share|reveal|mention)) my (?:name|identity)|\b(?:keep|leave) (?:my (?:name|identity) (?:out|off|hidden|secret)|me out)/;

/** "How do I report harassment anonymously?" tells nothing yet. */
const ONLY_ASKS =
  /^(?:how|can|could|may|is|are|will|do)\b(?!.*\b(?:that|because|who|he|she|me)\b)(?: \S+){1,11}$/;

/** The words with which one asks to report, and that tell nothing of what happened. */
const ASKING = new Set(
  `a about an and anonymity anonymous anonymously any are be but can case cases complain complaint
  complaints concern concerns confidential confidentially could do file for formal give giving go ahead
  confidence in privately grievance hidden hide how i identity incident instead is it just keep kindly leave like lodge make may me
  mention my name need no not of off ok okay open out please possible prefer raise rather remain report
  reporting reports reveal route secret send share show so something start stay submit that the then
  there this to use using want way will withhold without would yes actually also help wait
  who see read`.split(/\s+/),
);

interface Reading {
  wishes: Wish[];
  /** It says something besides. */
  more: boolean;
  /** It cannot be part of an account. */
  plain?: boolean;
}

/** The wishes in a line. One that says more lets someone in only by words that can mean nothing else. */
export function wishesIn(line: string, isHandler: (name: string) => boolean): Reading {
  const clauses = oneLine(spellOut(line)).split(CLAUSE_END).map(oneLine);
  const read = clauses.map((clause) => readClause(clause, isHandler));
  const more = read.some((clause) => clause.more);
  const cautious = (wish: Wish): boolean =>
    !("name" in wish) || (!wish.reads && wish.name !== EVERYONE && isHandler(wish.name));
  return {
    wishes: read.flatMap(({ wishes, plain }) =>
      more && !plain ? wishes.filter(cautious) : wishes,
    ),
    more,
  };
}

function readClause(clause: string, isHandler: (name: string) => boolean): Reading {
  const said = clause.length <= LONGEST_WISH && [NAMED, UNNAMED].find((form) => form.test(clause));
  if (said) return { wishes: [{ anonymous: said === UNNAMED }], more: false };
  const more = clause.match(/[\p{L}\d]+/gu)?.some((word) => !ASKING.has(word)) ?? false;
  if (ANONYMOUS.test(clause))
    return { wishes: [{ anonymous: true }], more: more && !ONLY_ASKS.test(clause) };
  const forms = [LEAVES_OUT, MAY_LEAVE_OUT, ONLY_TO, MAY_BE_ONLY_TO, LETS_IN];
  for (const form of clause.length <= LONGEST_WISH ? forms : []) {
    const names = form
      .exec(clause)
      ?.slice(1)
      .join("")
      .split(/,? (?:and|or) |, /);
    const isName = (name: string): boolean =>
      isHandler(name) || (form === LEAVES_OUT && name.split(" ").length <= 2);
    if (!names?.every(isName)) continue;
    const only = form === ONLY_TO || form === MAY_BE_ONLY_TO;
    const wishes = names.map((name) => ({ name, reads: only || form === LETS_IN }));
    if (only) wishes.unshift({ name: EVERYONE, reads: false });
    return { wishes, more: false, plain: form === ONLY_TO };
  }
  return { wishes: [], more };
}
