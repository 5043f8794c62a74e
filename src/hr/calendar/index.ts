import type { Capability, Deps } from "../capability.js";
import { phrasebook } from "./phrasing/index.js";
import { onlyOwnCalendar } from "./phrasing/own-calendar.js";
import { calendarDeps } from "./schedule.js";
import { tables } from "./tables.js";
import { getHolidays, isWorkingDay, listHolidays } from "./tools.js";

export const calendar = {
  tables,
  examples: "calendar/examples.txt",
  demo: () => import("./demo.js"),
  importers: { holidays: () => import("./import/index.js") },
  open(deps: Deps) {
    const own = calendarDeps(deps);
    return {
      tools: [getHolidays(own)],
      phrasebook: phrasebook(own, onlyOwnCalendar(deps)),
      /** Those of the company-calendar MCP server. */
      serverTools: [listHolidays(own), isWorkingDay(own)],
    };
  },
} satisfies Capability;
