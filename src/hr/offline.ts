import type { Domain } from "../offline/domain.js";
import type { Deps } from "./capability.js";
import type { Hr, HrSettings } from "./index.js";
import { accountOf } from "./leave/account.js";
import { leaveDeps } from "./leave/deps.js";
import { isSomeonesName } from "./people/store.js";
import { OFF_TOPIC } from "./phrasing/examples/off-topic.js";
import { datesSaid } from "./phrasing/fillers/calendar.js";
import { withPlainLeave } from "./phrasing/fillers/leave-type.js";
import { phrasebookFor } from "./phrasing/index.js";
import { talkFor } from "./phrasing/talk.js";
import { ABOUT_WORK, VOCABULARY } from "./phrasing/vocabulary.js";

/** HR, as the subject of the offline model. */
export function hrDomain(deps: Deps<HrSettings>, hr: Hr): Domain {
  const leave = leaveDeps(deps);
  const guides = phrasebookFor({
    leave,
    cases: {
      rules: deps.config.settings.confidential,
      people: deps.people,
      handlers: hr.cases.records.handlers,
    },
    knowsPerson: (word) => isSomeonesName(deps.database, word),
  });
  return {
    vocabulary: VOCABULARY,
    guides,
    talk: talkFor(guides),
    offTopic: OFF_TOPIC,
    outOfScope:
      "I did not find an answer to that. I can help with leave, pay, holidays, company policy and HR tickets.",
    lookup: {
      tool: "search_policies",
      onTopic: ABOUT_WORK,
      async covers(text, { profile }) {
        const search = await hr.policies.library.indexFor(profile.country);
        return Boolean((await search?.(text.slice(0, 1000)))?.length);
      },
    },
    handOff: {
      tool: "raise_ticket",
      transcript: "conversation",
      question: "Shall I raise a ticket with HR?",
      advised: /\b(raise_ticket|(a|payroll|leave) ticket)\b/,
    },
    async inCommonWords(text, user) {
      return withPlainLeave(text, (await accountOf(leave, user.id)).types);
    },
    async datesIn(text, user) {
      const dates = await datesSaid(leave, text, user);
      return dates && "start" in dates ? [...new Set([dates.start, dates.end])] : [];
    },
  };
}
