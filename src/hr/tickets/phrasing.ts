import { clip, oneLine } from "../../common/text.js";
import type { Filled, Utterance } from "../../pipeline/tool.js";
import {
  ASKS_ABOUT,
  filled,
  type Filler,
  idIn,
  type IdKind,
  idMeant,
  numbered,
  oneOf,
  type Phrase,
  type Phrasebook,
} from "../phrasing.js";

const onCase = (tool: string): Phrase["twin"] => ({ tool, unless: /TICKET|HUMAN/ });

export function phrasebook(): Phrasebook {
  return {
    raise_ticket: {
      title: "raise a ticket with HR",
      fill: fillTicket,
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
      fill: fillTicketStatus,
      needs: /TICKET\b|HUMAN.*(REPLIED|REPLY|back)|(REPLIED|REPLY) from HUMAN/,
      never: /ELSEWHERE/,
    },
    get_ticket: {
      title: "read HR's replies",
      twin: onCase("get_cases"),
      fill: fillTicketId,
      needs:
        /TICKETID|TICKET (number )?NUM|read REPLY|^(SHOW|RAISE|read) (it|that|\w+ one)$|HUMAN say|that TICKET/,
      perItem: true,
    },
    reply_to_ticket: {
      title: "reply on a ticket",
      twin: onCase("reply_to_case"),
      fill: fillTicketReply,
      needs:
        /^(i WANT to )?REPLY|(REPLY|add|append|update|reopen|tell|say|message|follow up).*TICKET|TICKETID say/,
      never: new RegExp(`${ASKS_ABOUT.source}|^REPLY (\\w+ ){0,3}CASE`),
      command:
        /^(REPLY|add|reopen) (to |on )?(my )?TICKET|^REPLY (?!to |on |me |in |my |this |from )/,
      prose: true,
    },
    list_ticket_queue: {
      title: "show the ticket queue",
      fill: fillTicketStatus,
      needs: /TICKET\b|QUEUE|helpdesk|employee raised|WANT to REPLY/,
      never: /ELSEWHERE|my (\w+ )?TICKET\b(?! QUEUE)/,
    },
    answer_ticket: {
      title: "answer a ticket",
      twin: onCase("reply_to_case"),
      fill: fillTicketAnswer,
      needs: /^(i WANT to )?REPLY|(REPLY|employee).*TICKET|CLOSE TICKETID \w+/,
      never: new RegExp(`${ASKS_ABOUT.source}|^REPLY (\\w+ ){0,3}(CASE|my TICKET)`),
      command:
        /^(REPLY (to |on |CLOSE )?(TICKET )?TICKET|REPLY (it|that|saying)\b|CLOSE (TICKET )?TICKETID (with|saying)\b)/,
      prose: true,
    },
    close_ticket: {
      title: "close one",
      twin: onCase("reply_to_case"),
      fill: fillTicketId,
      needs: /(CLOSE|mark|set|finish|shut).*(TICKET|\b(it|one)\b)|TICKET.*(CLOSE|closed)/,
      never: ASKS_ABOUT,
      perItem: true,
    },
  };
}

const TICKET = numbered("HR", "ticket");

export const POLITE = String.raw`(?:(?:yes|ok|okay|also|and|so|then|please|kindly|just|can you|could you|can i|i(?: would|'d) like to|i want to|i need to|help me)[ ,]+)*`;
const CONNECTIVE = String.raw`(?:[ ,:.?!-]+(?:please|for me|with hr|to hr|for hr|about|regarding|because|saying|for|that|this|it)\b)*[ ,:.?!-]*`;
const ASKS_FOR_TICKET = new RegExp(
  String.raw`\b${POLITE}(?:(?:raise|open|create|log|file|lodge|submit|new|make|i need|i want) (?:me )?(?:an? )?(?:\w+ ){0,2}?(?:ticket|support request)|(?:talk|speak|connect me|chat) (?:to|with) (?:an? )?(?:human|real person|person|someone|somebody|hr|agent)(?: (?:in|from) hr| agent)?|(?:contact|ask|tell|(?:send a )?message(?: to)?) hr|escalate|pass (?:this|it) on|i need help from a real person)${CONNECTIVE}|^${POLITE}(?:send|raise|forward) (?:this|it)\b${CONNECTIVE}$`,
  "gim",
);
export const SHORTEST_SUMMARY = 10;

const CATEGORIES = {
  payroll:
    /\b(pay\w*|paid|\w+paid|salar\w+|wages?|bonus|tax\w*|deduct\w+|overtime|allowance|bank|reimburs\w+|pf)\b/i,
  leave: /\b(leaves?|pto|vacation|holidays?|(time|days?) off|sick|balance)\b/i,
  policy: /\b(polic(y|ies)|handbook|rules?|allowed|entitled|benefits?|insurance)\b/i,
};

const fillTicket: Filler = ({ text }) => {
  const summary = oneLine(text.replace(ASKS_FOR_TICKET, " "));
  if (summary.length < SHORTEST_SUMMARY)
    return { ask: "What should the ticket say? A sentence or two is enough." };
  const named = /\b(payroll|leave|policy|other) ticket|category:? (\w+)/i
    .exec(text)
    ?.slice(1)
    .join("")
    .toLowerCase();
  const [category = "other"] =
    Object.entries(CATEGORIES).find(([name, pattern]) =>
      named ? name === named : pattern.test(summary),
    ) ?? [];
  // Words that do not fit the summary still reach HR.
  const conversation = summary.length > 300 ? clip(summary, 1000) : undefined;
  return filled({ category, summary: clip(summary, 300), conversation });
};

const fillTicketStatus: Filler = ({ text }) =>
  filled({
    status: oneOf(text, {
      open: /\bopen tickets/i,
      answered: /\banswered tickets/i,
      closed: /\b(closed|resolved) tickets/i,
    }),
  });

const WHICH_TICKET = 'Which ticket? Give its id, such as HR-0001, or ask me to "show my tickets".';

const fillTicketId: Filler = (utterance) => {
  const id = idMeant(utterance, TICKET);
  return id ? filled({ ticket_id: id }) : { ask: WHICH_TICKET };
};

const MESSAGE_START =
  /:\s*|\s(?:saying|to say|say|with(?: the)?(?: note| message)?|that)\b:?\s+(?!one\b|ticket\b|case\b)|\s-\s|(?<=\d),\s|\s(?=["“])/i;

/** The instruction, and the words to pass on: after a colon or "saying", or else in a later line. */
function splitMessage(text: string, kind: IdKind): { instruction: string; message: string } {
  const [first = "", ...replies] = text.split("\n");
  const id = kind.typed.exec(first);
  const start = MESSAGE_START.exec(first);
  const afterId = id && first.slice(id.index + id[0].length);
  const bare =
    afterId && !/^\W*((and|then) close( it)?|please)?\W*$/i.test(afterId)
      ? first.length - afterId.length
      : first.length;
  const [end, from] = start ? [start.index, start.index + start[0].length] : [bare, bare];
  const isPointer = (line: string): boolean =>
    line.replace(kind.typed, "").replace(/\W/g, "") === "";
  const message = oneLine(
    [first.slice(from), ...replies.filter((line) => !isPointer(line))].join(" "),
  );
  return {
    instruction: [first.slice(0, end), ...replies.filter(isPointer)].join("\n"),
    message: message.replace(/^["“'](.*)["”']$/, "$1"),
  };
}

const THEN_CLOSE = /[ ,]{1,3}(?:and|then|and then) close(?: it| the ticket| the case)?\W*$/i;

export function fillMessage(
  utterance: Utterance,
  kind: IdKind,
  field: string,
  which: string,
  closable: boolean,
): Filled {
  const { instruction, message } = splitMessage(utterance.text, kind);
  const id = idMeant({ ...utterance, text: instruction }, kind) ?? idIn(utterance.text, kind);
  if (!id) return { ask: which };
  if (!message) return { ask: `What should the message on ${id} say?` };
  const close =
    closable && (/\b(close|resolve|withdraw)\b/i.test(instruction) || THEN_CLOSE.test(message));
  return filled({
    [field]: id,
    message: close ? message.replace(THEN_CLOSE, "") : message,
    close: close || undefined,
  });
}

const fillTicketReply: Filler = (utterance) =>
  fillMessage(utterance, TICKET, "ticket_id", WHICH_TICKET, false);
const fillTicketAnswer: Filler = (utterance) =>
  fillMessage(utterance, TICKET, "ticket_id", WHICH_TICKET, true);
