// The period of "Who is out?", and the follow-ups that step from it.
import { lastLine } from "../../answers.js";
import { periodFrom } from "../../calendar/phrasing/period-moves.js";
import { periodPointedAt, periodSaid } from "../../calendar/phrasing/periods.js";
import { readSpokenRange } from "../../calendar/spoken-dates.js";
import { asMeant } from "../../corrections.js";
import { filled, type Filler } from "../../phrasing.js";
import type { LeaveDeps } from "../store.js";
import { workdaysOf } from "./draft.js";
import type { Reviser } from "./follow-up.js";
import { attempt } from "./questions.js";

const plain = (text: string): string =>
  asMeant(text).replace(/\b(right now|at the moment|currently)\b/gi, "today");

export function fillAbsences(deps: LeaveDeps): Filler {
  return async (said) =>
    filled({ ...((await periodSaid(deps, plain(said.text), said.user)) ?? periodPointedAt(said)) });
}

export function reviseAbsences(deps: LeaveDeps): Reviser {
  return async ({ text, user }, draft) => {
    const { today, week } = await workdaysOf(deps, user.id, user.today);
    const { start = today, end = start } = draft.at(-1) ?? {};
    const near = attempt(() =>
      periodFrom(
        readSpokenRange(String(start), String(end), today, week),
        plain(text),
        today,
        week,
        { widens: true },
      ),
    );
    const period =
      near && "start" in near ? near : await periodSaid(deps, lastLine(plain(text)), user);
    return period && filled({ ...period });
  };
}
