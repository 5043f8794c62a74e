import { clip, oneLine } from "../../common/text.js";
import type { Filled, Utterance } from "../../pipeline/tool.js";
import {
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

/** Straight after a case was shown, "close it" is about that case. */
const onCase =
  (tool: string): NonNullable<Phrase["instead"]> =>
  (text, shown) =>
    shown?.sensitivity === "confidential" && !/\b(ticket|hr)\b/i.test(text) ? tool : undefined;

/** HR staff answer tickets, and reply only on those that they call their own. */
const OWN_TICKET = /\bmy (own )?ticket/i;

export function phrasebook(): Phrasebook {
  return {
    raise_ticket: {
      title: "raise a ticket with HR",
      fill: fillTicket,
      variants: {
        person: { eitherRoute: true },
        pay_wrong: { alongside: "get_payslip", args: { category: "payroll" } },
        problem: {},
      },
      preface: "Everyone in HR can read a ticket.",
      prose: true,
    },
    list_tickets: {
      title: "list your tickets",
      instead: (text) =>
        idIn(text, TICKET) && !/\btickets\b/i.test(text) ? "get_ticket" : undefined,
      fill: fillTicketStatus,
    },
    get_ticket: {
      title: "read HR's replies",
      instead: onCase("get_cases"),
      fill: fillTicketId,
      perItem: true,
    },
    reply_to_ticket: {
      title: "reply on a ticket",
      instead: (text, shown, user) =>
        onCase("reply_to_case")(text, shown, user) ??
        (OWN_TICKET.test(text) ? undefined : "answer_ticket"),
      fill: fillTicketReply,
      prose: true,
    },
    list_ticket_queue: {
      title: "show the ticket queue",
      otherwise: "list_tickets",
      fill: fillTicketStatus,
    },
    answer_ticket: {
      title: "answer a ticket",
      otherwise: "reply_to_ticket",
      instead: onCase("reply_to_case"),
      fill: fillTicketAnswer,
      prose: true,
    },
    close_ticket: {
      title: "close one",
      instead: onCase("reply_to_case"),
      fill: fillTicketId,
      perItem: true,
    },
  };
}

export const TICKET = numbered("HR", "ticket");

export const POLITE = String.raw`(?:(?:yes|ok|okay|also|and|so|then|please|kindly|just|can you|could you|can i|i(?: would|'d) like to|i want to|i need to|help me)[ ,]+)*`;
const CONNECTIVE = String.raw`(?:[ ,:.?!-]+(?:please|for me|with hr|to hr|for hr|about|regarding|because|saying|for|that|this|it)\b)*[ ,:.?!-]*`;
const ASKS_FOR_TICKET = new RegExp(
  String.raw`\b${POLITE}(?:(?:raise|open|create|log|file|lodge|submit|new|make|i need|i want) (?:me )?(?:an? )?(?:\w+ ){0,2}?(?:ticket|support request)|(?:talk|speak|connect me|chat) (?:to|with) (?:an? )?(?:(?:real|actual|live) )?(?:human(?: being)?|person|someone|somebody|hr|agent)(?: (?:in|from) hr| agent)?|(?:contact|ask|tell|(?:send a )?message(?: to)?) hr|escalate|pass (?:this|it) on|i need help from a real person)${CONNECTIVE}|^${POLITE}(?:send|raise|forward) (?:this|it)\b${CONNECTIVE}$`,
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
