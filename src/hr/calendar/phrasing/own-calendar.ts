import { escapeMarkdown } from "../../../common/text.js";
import type { Deps } from "../../capability.js";
import { asksOfColleague } from "../../people/others.js";
import { placeElsewhere } from "../../people/places.js";
import type { Limit } from "../../phrasing.js";

/** The calendar's tools read only the caller's own days. */
export function onlyOwnCalendar(deps: Deps): Limit {
  return async (text, user) => {
    const place = await placeElsewhere(deps, text, user.id);
    if (!place && !(await asksOfColleague(deps, text, user))) return undefined;
    const name =
      (await deps.people.byId(user.id))?.calendar ?? deps.config.settings.company.calendar;
    const own = `I can read only your own calendar${name ? ` (${escapeMarkdown(name)})` : ""}`;
    if (place) return `${own}, not the one for ${escapeMarkdown(place.name)}.`;
    const seesTeam = user.roles.includes("manager") || user.roles.includes("hr");
    return `${own}, not a colleague's.${seesTeam ? ' For approved leave, ask "who is out?"' : ""}`;
  };
}
