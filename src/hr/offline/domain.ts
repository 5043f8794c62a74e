import { once } from "../../common/async.js";
import { escapeMarkdown } from "../../common/text.js";
import type { Domain } from "../../offline/domain.js";
import { openRouter } from "../../offline/router/index.js";
import type { Caller } from "../../pipeline/tool.js";
import { datesSaid } from "../calendar/phrasing/periods.js";
import type { Deps } from "../capability.js";
import { respelt } from "../corrections.js";
import type { Hr, HrSettings } from "../index.js";
import { accountOf } from "../leave/account.js";
import { withPlainLeave } from "../leave/phrasing/leave-type.js";
import { leaveDeps } from "../leave/store.js";
import { ONLY_YOUR_OWN } from "../people/others.js";
import { readExamples, ROUTER_FILE } from "./examples.js";

/** How many of its examples a tool carries with it. */
const EXAMPLES_ON_A_TOOL = 30;
const firstExamples = once(() => readExamples(EXAMPLES_ON_A_TOOL));

/** HR, as the subject of the offline model. */
export function hrDomain(deps: Deps<HrSettings>, hr: Hr): Domain {
  const leave = leaveDeps(deps);
  return {
    router: openRouter(ROUTER_FILE, deps.encoder),
    guides: Object.assign(
      {},
      ...Object.values(hr).map((each) => "phrasebook" in each && each.phrasebook),
    ),
    examples: firstExamples(),
    talk: TALK,
    outOfScope:
      "I did not find an answer to that. I can help with leave, pay, holidays, company policy and HR tickets.",
    lookup: {
      tool: "search_policies",
      async covers(text, { profile }) {
        const search = await hr.policies.library.indexFor(profile.country);
        return Boolean(await search?.(text.slice(0, 1000)));
      },
    },
    handOff: {
      tool: "raise_ticket",
      transcript: "conversation",
      question: "Shall I raise a ticket with HR?",
      named: /\bticket\b|\b(ask|tell|contact|message) hr\b/i,
      advised: /\b(raise_ticket|(a|payroll|leave) ticket)\b/,
    },
    async inCommonWords(text, user) {
      return withPlainLeave(text, (await accountOf(leave, user.id)).types) ?? respelt(text);
    },
    async datesIn(text, user) {
      const dates = await datesSaid(leave, text, user);
      return dates && "start" in dates ? [...new Set([dates.start, dates.end])] : [];
    },
  };
}

const firstName = ({ name }: Caller): string => name.split(" ")[0] ?? "";

const TALK: Domain["talk"] = {
  greeting: {
    reply: (user) =>
      `Hello, ${escapeMarkdown(firstName(user))}. Ask me about your leave, pay, holidays or company policy.`,
    pleasantry: true,
  },
  thanks: {
    reply: () => "You are welcome. Ask me whenever you need anything else.",
    pleasantry: true,
  },
  farewell: { reply: () => "Goodbye, and take care.", pleasantry: true },
  help: { reply: () => "I am the HR helpdesk. I can:", listsAbilities: true, pleasantry: true },
  remark: {
    reply: () =>
      "Thank you for telling me. If I can help, ask me about leave, pay or what the handbook says, or ask to talk to a person.",
    pleasantry: true,
  },
  pause: { reply: () => "Take your time.", pleasantry: true },
  crisis: {
    reply: () =>
      "I am so sorry that you are feeling this way, and I am glad that you said so. I am only a program, and you deserve a person right now. If you might hurt yourself, **please call your local emergency number** or a crisis line: 988 in the US, 116 123 (Samaritans) in the UK and Ireland, or 14416 (Tele MANAS) in India. If you can, tell someone near you, and stay with them.",
    urgent: true,
  },
  someone_else: { reply: () => ONLY_YOUR_OWN },

  decide_leave: { reply: () => "Only a person's manager, or HR, can approve or reject leave." },
  record_leave: {
    reply: () => "You can book only your own leave. A person's manager, or HR, can record theirs.",
  },
  who_is_out: { reply: () => "Only managers and HR can see who is out." },
  list_team_requests: {
    reply: () => "Only managers and HR can see other people's leave requests.",
  },
  close_ticket: {
    reply: () => "Only HR can close a ticket. You can reply on yours to say that it is settled.",
  },
};
