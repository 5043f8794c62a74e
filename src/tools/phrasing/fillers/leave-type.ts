import { typesMatching } from "../../../hr/leave/leave-types.js";
import { latest } from "../../../text/lines.js";
import { isStopWord, words } from "../../../text/terms.js";
import { isTypoOf } from "../../../text/typos.js";

/** People say these of any leave, so a more particular word wins. */
const GENERAL = new Set(["vacation", "holiday", "holidays", "paid", "pto", "pay"]);
/** A kind that the person may not have. It is passed on, so that the tool says so. */
const OTHER_KIND =
  /\b(sick|casual|unpaid|[mp]aternity|parental|adoption|bereavement|compassionate|sabbatical|study(?= leave)|marriage(?= leave)|comp(?=[ -]off))\b/;

/** The particular type that a text names, as the person's records spell it. */
export function leaveTypeIn(text: string, types: readonly string[]): string | undefined {
  const spelled = types.flatMap(words);
  return latest(text.toLowerCase(), (line) => {
    const wanted = line
      .replace(
        /\b(instead of|rather than|not) (?!feeling|well)\w+|\b(because|since|as (i|my|we)|note:) .*/g,
        "",
      )
      .replace(/\b(ill|unwell|fever|flu|not (feeling )?well)\b/g, "sick")
      .replace(/\b(without pay|loss of pay)\b/g, "unpaid");
    const named = words(wanted)
      .filter((word) => !isStopWord(word) && !GENERAL.has(word) && !/\d/.test(word))
      .map((word) => typesMatching(spelled.find((known) => isTypoOf(word, known)) ?? word, types));
    const inFull = types
      .filter((type) => wanted.includes(type.toLowerCase()))
      .sort((a, b) => b.length - a.length);
    return (
      inFull[0] ?? named.find((found) => found.length === 1)?.[0] ?? OTHER_KIND.exec(wanted)?.[1]
    );
  });
}

/** What plain "leave" or "a day off" is taken from, when only one type can be meant. */
export function ordinaryType(types: readonly string[]): string | undefined {
  const [only, other] = types.length === 1 ? types : typesMatching("vacation", types);
  return other ? undefined : only;
}
