import { ToolError } from "../../pipeline/result.js";
import { nameKey } from "../people/employee.js";
import { capital, OWN } from "./voice.js";

const UNPAID = ["unpaid", "without pay", "loss of pay", "no pay", "lwp", "lwop", "lop"];

/** Each row holds names for one kind of leave, without the words that `coreOf` drops. */
const SAME_KIND = [
  [
    "vacation",
    "annual",
    "earned",
    "privilege",
    "privileged",
    "holiday",
    "holidays",
    "pto",
    "paid",
    "el",
    "al",
    "pl",
  ],
  ["sick", "sickness", "sickness absence", "medical", "illness", "sl"],
  UNPAID,
  ["compensatory", "comp", "compoff", "in lieu", "lieu", "toil"],
  ["bereavement", "compassionate", "funeral"],
];

const FILLER = new Set(["leave", "leaves", "day", "days", "time", "off", "my", "all", "balance"]);

const wordsOf = (name: string): string[] => nameKey(name).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** "Paid Time Off" is "paid". */
const coreOf = (name: string): string[] => wordsOf(name).filter((word) => !FILLER.has(word));

/** "Annual Leave (UK)" is of the same kind as "Annual Leave". */
function isOfKind(kind: readonly string[], type: string): boolean {
  return kind.includes(coreOf(type.replace(/\(.*\)/, "")).join(" "));
}

export const isUnpaid = (type: string): boolean => isOfKind(UNPAID, type);

/** True of "leave" and "time off", which name no type. */
export function isAnyLeave(said: string): boolean {
  return wordsOf(said).length > 0 && coreOf(said).length === 0;
}

/** The types that `said` may mean, by the strictest reading that fits any. */
export function typesMatching(said: string, types: readonly string[]): string[] {
  const core = coreOf(said);
  const phrase = core.join(" ");
  const kind = SAME_KIND.find((names) => names.includes(phrase)) ?? [];
  const readings: ((type: string) => boolean)[] = [
    (type) => nameKey(type) === nameKey(said),
    (type) => phrase !== "" && coreOf(type).join(" ") === phrase,
    (type) =>
      phrase.length > 1 &&
      wordsOf(type)
        .map((word) => word[0])
        .join("") === phrase,
    (type) => isOfKind(kind, type),
    (type) => phrase !== "" && core.every((word) => coreOf(type).includes(word)),
  ];
  return readings.map((fits) => types.filter(fits)).find((found) => found.length > 0) ?? [];
}

export function resolveLeaveType(said: string, types: readonly string[], voice = OWN): string {
  const matches = typesMatching(said, types);
  const [only] = matches;
  if (only && matches.length === 1) return only;
  const unknown = isAnyLeave(said)
    ? "Which type of leave?"
    : `${capital(voice.youHave)} no leave type called "${said}".`;
  throw new ToolError(
    "invalid_arguments",
    only
      ? `"${said}" could be ${matches.join(" or ")}. Which do you mean?`
      : `${unknown} ${voice.isOwn ? "Yours" : "Theirs"} are: ${types.join(", ") || "none yet"}.`,
    "Call again with one of leave_types if the user's words point to it. Otherwise ask them which.",
    { leave_types: only ? matches : types },
  );
}

export function isAmong(types: readonly string[], type: string): boolean {
  return types.some((name) => nameKey(name) === nameKey(type));
}
