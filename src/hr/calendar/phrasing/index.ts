import type { Limit, Phrasebook } from "../../phrasing.js";
import {
  asksForHolidays,
  asksIfWorking,
  fillWorkingDay,
  reviseWorkingDay,
} from "./day-questions.js";
import { answerHolidays } from "./holiday-answers.js";
import { GONE_BY } from "./holiday-choice.js";
import { fillHolidays, reviseHolidays } from "./holiday-questions.js";
import { WEEKDAY } from "../date-words.js";
import type { CalendarDeps } from "../schedule.js";

/** A day that is named without a date is probably a holiday. */
const PERHAPS_A_HOLIDAY = new RegExp(
  String.raw`\b(?:holiday|closed|shut|off)\b|^(?!.*(?:\d|\b(?:today|tomorrow|(?<!good |easter )${WEEKDAY})\b))`,
  "i",
);

export function phrasebook(deps: CalendarDeps, cannotAnswer: Limit): Phrasebook {
  return {
    get_holidays: {
      title: "list company holidays",
      fill: (said) => fillHolidays(deps, said),
      revise: (said, draft) => reviseHolidays(deps, said, draft),
      leadsTo: (line) => (asksIfWorking(line) ? "is_working_day" : undefined),
      answer: answerHolidays,
      needsWording: GONE_BY,
      cannotAnswer,
      perItem: true,
    },
    is_working_day: {
      title: "say whether a date is a working day",
      fill: (said) => fillWorkingDay(deps, said),
      revise: (said, draft) => reviseWorkingDay(deps, said, draft),
      companion: { tool: "get_holidays", when: PERHAPS_A_HOLIDAY },
      leadsTo: (line) => (asksForHolidays(line) ? "get_holidays" : undefined),
      cannotAnswer,
      perItem: true,
    },
  };
}
