// The one fact that a question about the caller's own record asks for.
import { dayOf, monthNumberOf, wordDate, yearOf } from "../../common/dates.js";
import type { Fields } from "../../common/json.js";
import { escapeMarkdown } from "../../common/text.js";
import type { Filled, Utterance } from "../../pipeline/tool.js";
import { andList, lastLine, withMore } from "../answers.js";
import type { Profile } from "./tools.js";

type Fact = [asks: RegExp, word: (profile: Profile, today: string) => string];

const bold = (text: string): string => `**${escapeMarkdown(text)}**`;

function stated(label: string, value: string | null | undefined): string {
  return value ? `Your ${label} is ${bold(value)}.` : `Your ${label} is not on record.`;
}

const MANAGER =
  /\b(?:(?:line |reporting )?manager|boss|supervisor|approver|(?:do |should )?i report|reporting to|approves|manages me)\b/;
/** After a question about the manager, "her email" is theirs. */
const MANAGERS_OWN = new RegExp(
  String.raw`(?:${MANAGER.source}(?:'s)?|\b(?:his|her|their)) (?:e-?mail|name|contact)(?: address| id| details)?`,
  "g",
);
const NOT_MINE =
  /\b(?:(?:manager|boss|supervisor)'s|his|her|their|he|she|they)\b|\b(?:does|did|has) my (?:manager|boss)\b/;

const FACTS: readonly Fact[] = [
  [MANAGER, wordManager],
  [
    /\bhow (?:long|many (?:years|months))\b|\b(?:tenure|(?:length|years) of service)\b/,
    wordService,
  ],
  [
    /\bwhen\b.*\b(?:join|start|hire|beg[iau]n)|\b(?:join(?:ing)?|start(?:ing)?|hire|hiring) da(?:te|y)|\b(?:date of (?:joining|hire)|doj|first day|anniversary)\b|\b(?:date|day|year|month)\b.* i (?:join|start|hired)/,
    ({ hire_date }, today) =>
      hire_date
        ? `You ${hire_date > today ? "join" : "joined"} on **${wordDate(hire_date)}**.`
        : stated("hire date", null),
  ],
  [
    /\b(?:last (?:working )?day|(?:leaving|end|exit) date)\b/,
    ({ leaving_date }) => stated("leaving date", leaving_date && wordDate(leaving_date)),
  ],
  [
    /(?<!e-?mail |mail )\bid\b|\b(?:employee|emp|staff|personnel) (?:number|no|code)\b/,
    (me) => stated("employee id", me.employee_id),
  ],
  [/\b(?:title|designation|role|position|my job)\b/, (me) => stated("job title", me.job_title)],
  [/\b(?:department|dept|team|division)\b/, (me) => stated("department", me.department)],
  [/\be-?mail\b/, (me) => stated("email", me.email)],
  [/\bmy (?:full )?name\b/, (me) => stated("name", me.name)],
  [/\b(?:country|based|location)\b/, (me) => stated("country", me.country)],
  [/\btime ?zone\b/, (me) => stated("time zone", me.time_zone)],
  [/\bcalendar\b/, (me) => stated("holiday calendar", me.holiday_calendar)],
  [
    /\bwork(?:ing)? ?(?:week|days|pattern|schedule)\b|\bdays (?:do )?i work\b/,
    (me) => stated("work week", me.work_week),
  ],
];
const WHOLE =
  /\b(?:(?:show|see|view|open|whole|full) (?:me )?(?:my )?(?:profile|record|details)|everything)\b/;

function wordManager({ manager }: Profile): string {
  if (!manager) return "You have no manager on record.";
  return `Your manager is ${bold(manager.name)}${manager.email ? ` (${escapeMarkdown(manager.email)})` : ""}.`;
}

function wordService({ hire_date: hired, leaving_date: left }: Profile, today: string): string {
  if (!hired) return stated("hire date", null);
  if (hired > today) return `You join on **${wordDate(hired)}**.`;
  const until = left && left < today ? left : today;
  const months =
    (yearOf(until) - yearOf(hired)) * 12 +
    monthNumberOf(until) -
    monthNumberOf(hired) -
    Number(dayOf(until) < dayOf(hired));
  const parts = Object.entries({ year: Math.floor(months / 12), month: months % 12 })
    .filter(([, count]) => count > 0)
    .map(([unit, count]) => `${count} ${unit}${count === 1 ? "" : "s"}`);
  return `You have worked here for **${andList(parts) || "less than a month"}**, since ${wordDate(hired)}.`;
}

function factsIn(written: string): Fact[] {
  const line = written.replace(MANAGERS_OWN, "manager");
  return NOT_MINE.test(line) ? [] : FACTS.filter(([asks]) => asks.test(line));
}

export function answerProfile(result: Fields, { text, user }: Utterance): string | undefined {
  const line = lastLine(text);
  const facts = WHOLE.test(line) ? [] : factsIn(line);
  const said = new Set(facts.map(([, word]) => word(result as Profile, user.today)));
  return said.size > 0 ? withMore([...said].join(" "), "all your details") : undefined;
}

/** The call is the same each time. Only the answer moves on. */
export async function reviseProfile({ text }: Utterance): Promise<Filled | undefined> {
  const line = lastLine(text);
  const isElsewhere =
    /\b(?:leave|pay\w*|salary|holidays|tickets?|polic\w+|change|update|notice|probation)\b/.test(
      line,
    );
  return factsIn(line).length > 0 && !isElsewhere ? { args: {} } : undefined;
}
