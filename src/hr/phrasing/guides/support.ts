import type { Caller } from "../../../pipeline/tool.js";
import { isPlainlyConcern, soundsLikeConcern } from "../concerns/notice.js";
import * as concerns from "../examples/cases.js";
import { POLICY } from "../examples/policy.js";
import { FORGET, PROFILE, REMEMBER } from "../examples/profile.js";
import * as tickets from "../examples/tickets.js";
import { type CaseDeps, fillCaseReaders, fillConcern, routeNotSetUp } from "../fillers/cases.js";
import { noArguments } from "../fillers/filled.js";
import { fillForgotten, fillPreference } from "../fillers/preferences.js";
import * as fillers from "../fillers/support.js";
import { ASKS_ABOUT, type Phrase, type Phrasebook, type Refusal } from "./guide.js";

const SYMPATHY = "I am sorry that you are dealing with this.";

const ASKS_FOR_ANONYMITY =
  "(?!SHOW|STATUS|.*POLICY)(?=.*ANONYMOUS).*(report|complain|CASE|RAISE|whistle|(stay|remain) ANONYMOUS)";

const onCase = (tool: string): Phrase["twin"] => ({ tool, unless: /TICKET|HUMAN/ });

function offerText({ rules }: CaseDeps, { id }: Caller): string {
  return rules.handlers.some((handler) => handler !== id)
    ? 'If this is about harassment, discrimination, retaliation, safety, misconduct or privacy, I can open a **confidential** case. You choose which of the named handlers read it, and can stay anonymous to them. Say "open a confidential case" if you would like that. Nothing is filed without your consent.'
    : routeNotSetUp(rules);
}

export function supportPhrases(cases: CaseDeps, refuse: Refusal): Phrasebook {
  return {
    search_policies: {
      title: "search the handbook",
      examples: POLICY,
      fill: fillers.fillQuery,
      companion: { tool: "get_leave_balance", when: /\b(i|my)\b.*LEAVE|LEAVE.*\bi\b/ },
      needs:
        /POLICY|TERMS|SPECIAL|ENTITLED|LEAVE|HOLIDAY|KIND|PAY\b|\b(company|office|employee|insurance|bonus|harassment)\b/,
      never:
        /^(?!(do|will) you|.*(POLICY|TERMS|LEAVE|PAY|\b(work|company|office|we|business|client)\b)).*(\byour?\b|ELSEWHERE)/,
      command: /^(?!.*(TICKET|HUMAN|RAISE|CANCEL)).*POLICY/,
    },
    raise_ticket: {
      title: "raise a ticket with HR",
      examples: tickets.RAISE_TICKET,
      fill: fillers.fillTicket,
      needs:
        /(RAISE|BOOK|new|make|WANT) (\w+ )?TICKET\b|HUMAN|escalate|(PAY|SLIP|CHEQUE|LEAVE|bonus|PROFILE|record|payroll).*(wrong|incorrect|missing|not credited|problem)|(mistake|error|wrong|correct).*(SLIP|PAY|PROFILE|record)|not (been )?paid|(over|under)paid|update my (ELSEWHERE detail|address)/,
      never: new RegExp(
        `${ASKS_ABOUT.source}|^(\\w+ ){0,3}TICKETID|are you|you are|^(i am|as|this is) (\\w+ )?HUMAN(?!.*TICKET)`,
      ),
      command:
        /^(\w+ ){0,4}(RAISE|BOOK) (\w+ ){0,2}TICKET\b(?<!(ELSEWHERE|my|BOOK) TICKET)(?! (NUM|TICKETID))(?<!^(SHOW|all|my|i have) .*)|^(ask|tell|contact) HUMAN/,
      preface: "Everyone in HR can read a ticket.",
      prose: true,
    },
    list_tickets: {
      title: "list your tickets",
      examples: tickets.LIST_TICKETS,
      fill: fillers.fillTicketStatus,
      needs: /TICKET\b|HUMAN.*(REPLIED|REPLY|back)|(REPLIED|REPLY) from HUMAN/,
      never: /ELSEWHERE/,
    },
    get_ticket: {
      title: "read HR's replies",
      examples: tickets.GET_TICKET,
      twin: onCase("get_cases"),
      fill: fillers.fillTicketId,
      needs:
        /TICKETID|TICKET (number )?NUM|read REPLY|^(SHOW|RAISE|read) (it|that|\w+ one)$|HUMAN say|that TICKET/,
      perItem: true,
    },
    reply_to_ticket: {
      title: "reply on a ticket",
      examples: tickets.REPLY_TO_TICKET,
      twin: onCase("reply_to_case"),
      fill: fillers.fillTicketReply,
      needs:
        /^(i WANT to )?REPLY|(REPLY|add|append|update|reopen|tell|say|message|follow up).*TICKET|TICKETID say/,
      never: new RegExp(`${ASKS_ABOUT.source}|^REPLY (\\w+ ){0,3}CASE`),
      command:
        /^(REPLY|add|reopen) (to |on )?(my )?TICKET|^REPLY (?!to |on |me |in |my |this |from )/,
      prose: true,
    },
    list_ticket_queue: {
      title: "show the ticket queue",
      examples: tickets.TICKET_QUEUE,
      fill: fillers.fillTicketStatus,
      needs: /TICKET\b|QUEUE|helpdesk|employee raised|WANT to REPLY/,
      never: /ELSEWHERE|my (\w+ )?TICKET\b(?! QUEUE)/,
    },
    answer_ticket: {
      title: "answer a ticket",
      examples: tickets.ANSWER_TICKET,
      twin: onCase("reply_to_case"),
      fill: fillers.fillTicketAnswer,
      needs: /^(i WANT to )?REPLY|(REPLY|employee).*TICKET|CLOSE TICKETID \w+/,
      never: new RegExp(`${ASKS_ABOUT.source}|^REPLY (\\w+ ){0,3}(CASE|my TICKET)`),
      command:
        /^(REPLY (to |on |CLOSE )?(TICKET )?TICKET|REPLY (it|that|saying)\b|CLOSE (TICKET )?TICKETID (with|saying)\b)/,
      prose: true,
    },
    close_ticket: {
      title: "close one",
      examples: tickets.CLOSE_TICKET,
      twin: onCase("reply_to_case"),
      fill: fillers.fillTicketId,
      needs: /(CLOSE|mark|set|finish|shut).*(TICKET|\b(it|one)\b)|TICKET.*(CLOSE|closed)/,
      never: ASKS_ABOUT,
      perItem: true,
    },
    report_concern: {
      title: "open a confidential case",
      examples: concerns.REPORT_CONCERN,
      fill: fillConcern(cases),
      offer: { when: soundsLikeConcern, text: (user) => offerText(cases, user) },
      needs:
        /CONFIDENTIAL|ANONYMOUS|(RAISE|report|have) (\w+ )?CASE|complain|whistle|RAISE TERMS|report.*(MANAGER|colleague|coworker|incident|misconduct)|(sensitive|ethic|private).*report/,
      never: new RegExp(
        `^(?!${ASKS_FOR_ANONYMITY})${ASKS_ABOUT.source}|ELSEWHERE|^(REPLY|add) |CASE to handle`,
      ),
      command: new RegExp(
        `^(i WANT to |yes )?(RAISE|report|make) (CONFIDENTIAL|CASE|(formal )?complaint)|^(i WANT to )?report something( but| LEAVE| without|$)|^${ASKS_FOR_ANONYMITY}`,
      ),
      isPlain: isPlainlyConcern,
      preface: `${SYMPATHY} It belongs on the confidential route, not in an ordinary ticket, and nothing is filed unless you agree. Before you do, you can say "anonymously", or "leave … out" with a handler's name.`,
      prose: true,
    },
    get_cases: {
      title: "show your cases",
      examples: concerns.GET_CASES,
      fill: fillers.fillCaseId,
      needs: /CASE|CONFIDENTIAL|my ANONYMOUS|my (complaint|TERMS)|complaint (that )?i\b|handler/,
      command: /^(SHOW |what is STATUS of |STATUS of )?CASE (\w{1,8} ?){1,8}$/,
    },
    reply_to_case: {
      title: "reply on one",
      examples: concerns.REPLY_TO_CASE,
      fill: fillers.fillCaseReply,
      needs:
        /(REPLY|add|append|update|CLOSE|CANCEL|tell|message|follow up).*(CASE|handler|my complaint)/,
      never: ASKS_ABOUT,
      command: /^(REPLY|add|CLOSE) (to |on )?(my )?(CONFIDENTIAL )?CASE/,
      prose: true,
    },
    set_case_readers: {
      title: "change who reads one",
      examples: concerns.SET_CASE_READERS,
      fill: fillCaseReaders(cases),
      needs:
        /CASE|handler|my complaint|^LEAVE (\w+ ){1,3}out$|^(pass|hand) (it|this|that)( on| over)? to (?!HUMAN)/,
      never: new RegExp(
        `${ASKS_ABOUT.source}|^(REPLY|CLOSE|add (to|message|note|more|something))\\b|^(i WANT to )?(RAISE|report|make) `,
      ),
      command:
        /^(\w+ ){0,3}((pass|hand|transfer|share|forward|reassign|assign) (on |over )?(\w+ ){0,2}CASE|(LEAVE|keep|take|exclude|CANCEL) (\w+ ){1,3}(out of|off|from) (\w+ ){0,2}CASE)|^LEAVE (\w+ ){1,2}(?<!(running|ran|run) )out$|^(pass|hand) (it|this|that)( on| over)? to (?!HUMAN)/,
    },
    get_my_profile: {
      title: "show your details and your manager",
      examples: PROFILE,
      fill: noArguments,
      needs:
        /PROFILE|(who is|what is|SHOW|name of) my MANAGER|^my MANAGER$|my (PREFER|role|record)|PREFER have you|i report|report to me|i (join|worked|start working|based)|email do you|am i on$|who am i$|about me$|approve my LEAVE/,
      never: /ELSEWHERE|\b(call|text|email my|your)\b/,
      refuse,
    },
    remember_preference: {
      title: "remember a preference",
      examples: REMEMBER,
      fill: fillPreference,
      needs: /PREFER|remember (that )?(i|my|to call me|language)|alway|from now on|set my language/,
      never: new RegExp(`${ASKS_ABOUT.source}|forget|your|^(CANCEL|clear|drop|erase|reset)`),
      command:
        /^remember (that )?(i PREFER|my PREFER)|^alway (REPLY|write|speak)( to me| me)? in \w+$/,
    },
    forget_preference: {
      title: "forget one",
      examples: FORGET,
      fill: fillForgotten,
      needs:
        /^(\w+ ){0,4}forget (my|all|everything|what|that|about my)|(CANCEL|clear|reset|erase|wipe|drop|unset|stop).*(PREFER|remember|language)/,
      never: ASKS_ABOUT,
    },
  };
}
