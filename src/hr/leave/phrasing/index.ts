import { IS_SOMEONE_OUT } from "../../calendar/phrasing.js";
import { ASKS_ABOUT, type Phrasebook, type Refusal } from "../../phrasing.js";
import type { LeaveDeps } from "../store.js";
import { fillBalance, fillLeave, fillRequestList } from "./booking.js";
import { fillAbsences, fillCancellation, fillDecision } from "./requests.js";

export function phrasebook(deps: LeaveDeps, refuse: Refusal): Phrasebook {
  return {
    get_leave_balance: {
      title: "show your leave balance",
      fill: fillBalance(deps),
      needs:
        /LEAVE|KIND|HOLIDAY.*(LEFT|USED|BALANCE)|LEFT HOLIDAY|LEFT of my HOLIDAY|(SHOW|is|^) ?(\w+ )?(current |LEFT )?BALANCE$|AMOUNT (\w+ )?(do|have) i (have |got )?(LEFT|now)$|\bday\b.*(LEFT|USED|miss|skip|absent|\boff\b)|\b(time|i)\b.*\boff\b/,
      never:
        /ELSEWHERE|POLICY|FESTIVAL LEAVE|do i get.*SPECIAL|\bquota\b|\byour\b|do you (?!SHOW|have me)|(until|till) (my |our )?next/,
      perItem: true,
      companion: { tool: "list_leave_requests", when: /USED|did i (take|use)|been off|missed/ },
      refuse,
    },
    list_leave_requests: {
      title: "show your leave requests",
      fill: fillRequestList,
      needs:
        /LEAVE|REQUEST(?<!(my|ELSEWHERE) REQUEST.+)|my (\w+ )?REQUEST|HOLIDAY.*(APPROVED|REJECTED|BOOKED)|(is|was|has) it (been )?(APPROVED|REJECTED)|\bi\b.*\boff\b/,
      never: /ELSEWHERE|POLICY|\b(i|^who) (APPROVE|REJECT)\b/,
      refuse,
    },
    preview_leave: {
      title: "work out what leave would cost",
      fill: fillLeave(deps),
      needs:
        /preview|(?=.*(DATE|week|month|NUM day))(?=.*(LEAVE|\boff\b|WORKDAY|AMOUNT day|half day))(?=.*(AMOUNT|cost|\bif\b|would|enough|afford|estimate|simulate|suppose|dry))/,
      command:
        /^preview\b.*(LEAVE|DATE|week)|^(what|AMOUNT( day| LEAVE)?) (would|will) (NUM|DATE|next week).* (cost|use)|what (NUM|DATE).* would cost|^i (might|am thinking \w+) (take|taking|BOOK).*DATE/,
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
      needs:
        /(BOOK|REQUEST|WANT|\b(take|taking|use|get|have|going|be|log|make|place|ask)\b).*(LEAVE|HOLIDAY|SPECIAL|\boff\b|half day|KIND)|LEAVE.*(DATE|week|REQUEST)|KIND.*DATE|DATE.*KIND|^half day.*DATE|not.*come in|(BOOK|REQUEST) (it|that|them|those( day)?|(\w+ )?DATE( to DATE)?|(next|this) week)( then| now)?$/,
      never: new RegExp(
        `(do not|no longer) WANT|^(did|have|should|i was|i might|i am thinking.*DATE)\\b|CHANGED my mind|^(?!.*(DATE|BOOK|REQUEST)).*(SPECIAL|TERMS)|(?!.*\\bi (can |to |WANT to )?(make|BOOK|place|REQUEST)\\b|.*(to|for|about) (make|place|BOOK|REQUEST))${ASKS_ABOUT.source}`,
      ),
      command:
        /^(i )?(WANT to |can i )?(BOOK|REQUEST|take) (?!.*(STATUS|APPROVED|BALANCE|POLICY))((me|my|of|for|NUM|day|week|half|next|this|DATE|to|earned|EARN|KIND|SPECIAL) )*(LEAVE|off)\b|^(can i (get|have) |i WANT )(NUM |to |next |this )*DATE( NUM| to| DATE)* off$|^(NUM )?DATE( NUM)? as (LEAVE|KIND)$|^(i WANT )?(half day|SPECIAL LEAVE) (on |from |for )?(NUM |next )*DATE/,
      refuse,
    },
    cancel_leave: {
      title: "cancel leave",
      fill: fillCancellation(deps),
      needs:
        /(CANCEL|(no longer|do not) WANT).*(LEAVE|HOLIDAY|REQUEST|\boff\b)|CANCEL (it|that|this|\w+ one|DATE)$|LEAVE.*CANCEL/,
      never: new RegExp(`${ASKS_ABOUT.source}|ELSEWHERE REQUEST|CANCEL my ELSEWHERE`),
      command: /^(i )?(WANT to )?CANCEL (\w+ ){0,2}LEAVE/,
      perItem: true,
    },
    list_team_requests: {
      title: "list your team's leave requests",
      fill: fillRequestList,
      command: /^SHOW (?!my)\w+ LEAVE REQUEST$/,
      needs:
        /(TEAM|who|anyone|anybody|PENDING|my decision|decide).*(LEAVE|REQUEST|BOOKED|APPROVED)|(LEAVE|REQUEST).*(TEAM|PENDING|decision|decide)|APPROVE\b|my APPROVED|SHOW (?!my)\w+ LEAVE/,
      never: /ELSEWHERE|my (PENDING )?(LEAVE|REQUEST)/,
    },
    decide_leave: {
      title: "approve or reject them",
      fill: fillDecision(deps),
      needs: /\b(APPROVE|REJECT)\b/,
      never: new RegExp(`${ASKS_ABOUT.source}|ELSEWHERE REQUEST|(?<!^APPROVE )my LEAVE`),
      command: /^(APPROVE|REJECT) (\w+ ){0,3}(LEAVE|REQUEST)/,
      perItem: true,
    },
    who_is_out: {
      title: "show who is out",
      fill: fillAbsences(deps),
      needs:
        /(who|anyone|anybody|everyone|TEAM|people).*(\b(out|off|away|absent|availability|not working|in DATE)\b|LEAVE|on HOLIDAY)|^is \w+ (out|off|away|on LEAVE)\b/,
      command: IS_SOMEONE_OUT,
    },
  };
}
