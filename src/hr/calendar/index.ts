import type { Capability, Deps } from "../capability.js";
import { calendarDeps } from "./store.js";
import { tables } from "./tables.js";
import { getHolidays, isWorkingDay, listHolidays } from "./tools.js";

export const calendar = {
  tables,
  demo: () => import("./demo.js"),
  open(deps: Deps) {
    const own = calendarDeps(deps);
    return {
      tools: [getHolidays(own)],
      /** Those of the company-calendar MCP server. */
      serverTools: [listHolidays(own), isWorkingDay(own)],
    };
  },
} satisfies Capability;
