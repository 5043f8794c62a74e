// How a message about leave travels through this folder:
// 1. A tool's filler or reviser takes it: booking, booking-revision, change or record.
// 2. note takes out the words for the manager. rewording spells out the rest, less its story.
// 3. date-phrases finds the dates, with what each is for (date-roles) and which day a bare
//    "Tuesday" is (nearest-date).
// 4. day-edits applies them to the draft, by-dates or by-amount. A first message edits an empty one.
// 5. day-types and halves mark the days. For a later message, follow-up runs steps 2 to 5.
// 6. draft turns the days into bookings, which are the tool's arguments.
// Any step may throw a question instead (questions). own-leave, requests and absences edit no draft.
import type { Limit, Phrasebook, Refusal } from "../../phrasing.js";
import type { LeaveDeps } from "../store.js";
import { fillAbsences, reviseAbsences } from "./absences.js";
import { reviseLeave } from "./booking-revision.js";
import { fillLeave } from "./booking.js";
import { fillChange, reviseChange } from "./change.js";
import {
  answerBalance,
  answerRequests,
  fillBalance,
  fillRequestList,
  HOW_MUCH_USED,
  onlyCurrentBalance,
} from "./own-leave.js";
import { fillRecord, reviseRecord } from "./record.js";
import { fillCancellation, fillDecision } from "./requests.js";

const afterwards = { change: "change_leave", undo: "cancel_leave" };

export function phrasebook(deps: LeaveDeps, refuse: Refusal, onlyOwn: Limit): Phrasebook {
  return {
    get_leave_balance: {
      title: "show your leave balance",
      fill: fillBalance(deps),
      answer: answerBalance,
      companion: {
        tool: "list_leave_requests",
        when: /\b(used?|t(ook|aken)|did i take|been off)\b/i,
      },
      perItem: true,
      refuse,
      needsWording: HOW_MUCH_USED,
      cannotAnswer: async (text, user) => onlyCurrentBalance(text) ?? onlyOwn(text, user),
    },
    list_leave_requests: {
      title: "show your leave requests",
      fill: fillRequestList,
      answer: answerRequests,
      companion: { tool: "get_leave_balance", when: /\b(left|free|available|hours)\b/i },
      refuse,
      cannotAnswer: onlyOwn,
    },
    preview_leave: {
      title: "work out what leave would cost",
      fill: fillLeave(deps),
      revise: reviseLeave(deps),
      companion: { tool: "get_leave_balance", when: /\b(afford|enough)\b/i },
      next: {
        tool: "request_leave",
        question: "Shall I request it?",
        when: (result) => result.can_request === true,
      },
      refuse,
    },
    request_leave: {
      title: "request leave",
      fill: fillLeave(deps),
      revise: reviseLeave(deps),
      afterwards,
      refuse,
    },
    change_leave: {
      title: "move, shorten or extend your leave",
      fill: fillChange(deps),
      revise: reviseChange(deps),
      afterwards,
      refuse,
    },
    cancel_leave: {
      title: "cancel leave",
      fill: fillCancellation(deps),
      perItem: true,
    },
    list_team_requests: {
      title: "list your team's leave requests",
      fill: fillRequestList,
    },
    decide_leave: {
      title: "approve or reject them",
      fill: fillDecision(deps),
      perItem: true,
    },
    record_leave: {
      title: "record someone's absence",
      fill: fillRecord(deps),
      revise: reviseRecord(deps),
    },
    who_is_out: {
      title: "show who is out",
      fill: fillAbsences(deps),
      revise: reviseAbsences(deps),
    },
  };
}
