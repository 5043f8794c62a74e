import { accountOf } from "../../hr/leave/account.js";
import { OFF_TOPIC } from "../../hr/phrasing/examples/off-topic.js";
import { datesSaid } from "../../hr/phrasing/fillers/calendar.js";
import { withPlainLeave } from "../../hr/phrasing/fillers/leave-type.js";
import { talkFor } from "../../hr/phrasing/talk.js";
import { ABOUT_WORK, VOCABULARY } from "../../hr/phrasing/vocabulary.js";
import { type Offline, offlineFor } from "../../offline/index.js";
import type { Core } from "../core.js";
import { leaveParts } from "./leave.js";
import { phrasebookOf } from "./phrasing.js";
import { libraryOf } from "./policies.js";

/** The offline model, with HR as its subject. */
export function createOffline(core: Core): Offline {
  const guides = phrasebookOf(core);
  const library = libraryOf(core);
  return offlineFor({
    vocabulary: VOCABULARY,
    guides,
    talk: talkFor(guides),
    offTopic: OFF_TOPIC,
    ignored: ["find_tools"],
    outOfScope:
      "I did not find an answer to that. I can help with leave, pay, holidays, company policy and HR tickets.",
    lookup: {
      tool: "search_policies",
      onTopic: ABOUT_WORK,
      async covers(text, { profile }) {
        const search = await library.indexFor(profile.country);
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
      return withPlainLeave(text, (await accountOf(leaveParts(core), user.id)).types);
    },
    async datesIn(text, user) {
      const dates = await datesSaid(leaveParts(core), text, user);
      return dates && "start" in dates ? [...new Set([dates.start, dates.end])] : [];
    },
  });
}
