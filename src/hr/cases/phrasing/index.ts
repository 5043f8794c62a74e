import { escapeMarkdown } from "../../../common/text.js";
import type { Caller } from "../../../pipeline/tool.js";
import { idIn, type Phrasebook } from "../../phrasing.js";
import { TICKET } from "../../tickets/phrasing.js";
import { type CaseDesk, whereElseToGo } from "../desk.js";
import {
  fillCaseId,
  fillCaseReaders,
  fillCaseReply,
  fillConcern,
  routeNotSetUp,
} from "./fillers.js";

const SYMPATHY = "I am sorry that you are dealing with this.";

function offerText({ settings }: CaseDesk, { id }: Caller): string {
  return settings.handlers.some((handler) => handler !== id)
    ? 'If this is about harassment, discrimination, retaliation, safety, misconduct or privacy, I can open a **confidential** case. You choose which of the named handlers read it, and can stay anonymous to them. Say "open a confidential case" if you would like that. Nothing is filed without your consent.'
    : routeNotSetUp(settings);
}

export function phrasebook(cases: CaseDesk): Phrasebook {
  return {
    report_concern: {
      title: "open a confidential case",
      fill: fillConcern(cases),
      addedToBy: "reply_to_case",
      offer: (user) => offerText(cases, user),
      ifLeftOut: `${SYMPATHY} I cannot take a confidential report here. ${escapeMarkdown(whereElseToGo(cases.settings))}`,
      preface: `${SYMPATHY} It belongs on the confidential route, not in an ordinary ticket, and nothing is filed unless you agree. Before you do, you can say "anonymously", or "leave … out" with a handler's name.`,
      prose: true,
    },
    get_cases: {
      title: "show your cases",
      instead: (text) =>
        idIn(text, TICKET) && !/\bcases?\b/i.test(text) ? "get_ticket" : undefined,
      readsStory: true,
      fill: fillCaseId,
    },
    reply_to_case: {
      title: "reply on one",
      fill: fillCaseReply,
      prose: true,
    },
    set_case_readers: {
      title: "change who reads one",
      fill: fillCaseReaders(cases),
    },
  };
}
