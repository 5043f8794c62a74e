// Questions about one's own balance and requests, and the one fact that answers each.
import { z } from "zod";
import { yearOf } from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import { escapeMarkdown, latest, spellOut } from "../../../common/text.js";
import type { Utterance } from "../../../pipeline/tool.js";
import { withMore } from "../../answers.js";
import { MONTH } from "../../calendar/date-words.js";
import { findDates } from "../../calendar/spoken-dates.js";
import { monthsIn, yearIn } from "../../calendar/spoken-months.js";
import { asMeant } from "../../corrections.js";
import { filled, type Filler, idIn, oneOf } from "../../phrasing.js";
import { accountOf } from "../account.js";
import { UNITS, wordAmount } from "../request.js";
import type { LeaveDeps } from "../store.js";
import { renderList, renderRequest, requestOutput, wordDates } from "../tools/views.js";
import { amountIn } from "./by-amount.js";
import { leaveTypeIn, namesOrdinaryType, ordinaryType } from "./leave-type.js";
import { LEAVE_REQUEST } from "./requests.js";

const EVERY_TYPE = /\b(all|every\w*|others?|rest|overall|total|altogether|each)\b/i;

export function fillBalance(deps: LeaveDeps): Filler {
  return async ({ text, user, earlier }) => {
    const { types } = await accountOf(deps, user.id);
    const [first = "", ...later] = asMeant(text).split("\n");
    // "And how many do I have?" is about the type whose rule was just read.
    const { query } = /\b(leaves?|balances?|off)\b/.test(first) ? {} : (earlier.at(-1)?.args ?? {});
    const ruled =
      typeof query === "string" &&
      !EVERY_TYPE.test(first) &&
      !namesOrdinaryType(first) &&
      leaveTypeIn(query, types);
    const type = later.reduce(
      (before, line) => {
        const ordinary = namesOrdinaryType(line) ? ordinaryType(types) : undefined;
        return leaveTypeIn(line, types) ?? ordinary ?? (EVERY_TYPE.test(line) ? undefined : before);
      },
      leaveTypeIn(first, types) ?? types.find((held) => held === ruled),
    );
    return filled({ leave_type: type, year: yearAsked(asMeant(text), user.today) });
  };
}

/** "The year before" steps from the year of the line before. This year needs no argument. */
function yearAsked(text: string, today: string): number | undefined {
  return text.split("\n").reduce<number | undefined>((year, line) => {
    if (/\b(this|current) year\b/i.test(line)) return undefined;
    const side = /\byear (before|after)\b/i.exec(line)?.[1]?.toLowerCase();
    return side
      ? (year ?? yearOf(today)) + (side === "after" ? 1 : -1)
      : (yearIn(line, today) ?? year);
  }, undefined);
}

/** "Was it approved?" must also show a rejection, so only "my approved leave" is a filter. */
export const fillRequestList: Filler = ({ text, user }) => {
  const listed = (status: string): RegExp =>
    new RegExp(
      `(?:\\b(?:show|list|my|any|the|all|about|only|just|and) |^)${status}\\b(?! or)`,
      "i",
    );
  const status = oneOf(text, {
    pending: listed("pending"),
    approved: listed("approved"),
    rejected: listed("(rejected|declined|denied)"),
    cancelled: listed("cancell?ed"),
    any: /\b(all of them|everything|all (the )?(requests|statuses))\b/i,
  });
  return filled({ status: status === "any" ? undefined : status, year: yearIn(text, user.today) });
};

/** The balance is rendered as what is left. */
export const HOW_MUCH_USED =
  /^(?!.*\b(?:left|remain\w*|available|balance|enough)\b).*\b(?:used|took|taken|spent|availed|did i (?:take|use))\b/;
const EARLIER_BALANCE = new RegExp(
  String.raw`\b(?:was my (?:\w+ ){0,2}balance|did i have)\b.*\b(?:(?:in|on|of|at) (?:\d+\w* )?${MONTH}|last (?:month|week)|ago)\b`,
);

export function onlyCurrentBalance(text: string): string | undefined {
  return EARLIER_BALANCE.test(spellOut(text))
    ? "I can see your balance only as it stands now, not as it was on an earlier date."
    : undefined;
}

const balancesShape = z.array(
  z.object({
    leave_type: z.string(),
    year: z.int(),
    unit: z.enum(UNITS),
    taken: z.number(),
    pending: z.number(),
    available: z.number(),
  }),
);

export function answerBalance(result: Fields, { text }: Utterance): string | undefined {
  const all = balancesShape.safeParse(result.balances).data ?? [];
  if (result.note || all.length === 0) return undefined;
  const asked =
    latest(
      spellOut(text),
      (line) =>
        /\b(enough|afford|left|remain\w*|available|used?|used up|took|taken|spent|availed)\b/.exec(
          line.replace(/\b(can i|to) use\b/, "left").replace(/\bdid i take\b/, "took"),
        )?.[1],
    ) ?? "";
  const names = all.map(({ leave_type }) => leave_type);
  const ordinary = all.find(({ leave_type }) => leave_type === ordinaryType(names));

  if (/^(enough|afford)/.test(asked)) {
    const amount = latest(text.toLowerCase(), amountIn);
    if (ordinary?.unit !== "days" || amount?.unit !== "day") return undefined;
    const { available, leave_type, year } = ordinary;
    const verdict = available >= amount.count ? "Yes" : "No";
    return `**${verdict}.** You have ${wordAmount(available, "days")} of ${escapeMarkdown(leave_type)} available for ${year}, and that needs ${amount.count}.`;
  }
  if (!/^(use|took|taken|spent|availed)/.test(asked)) return undefined;
  // An imported balance is already less what was taken before it, which is not known here.
  const lines = (ordinary && namesOrdinaryType(text) ? [ordinary] : all).map(
    ({ leave_type, unit, taken, pending, available }) => {
      const waiting = pending > 0 ? `, ${pending} pending` : "";
      return `${escapeMarkdown(leave_type)}: **${wordAmount(Math.max(taken, 0), unit)}** used${waiting}, ${available} available`;
    },
  );
  const list =
    lines.length > 1
      ? renderList(`Your leave in ${all[0]?.year}`, lines, false)
      : `${lines[0]} in ${all[0]?.year}.`;
  return `${list}\n\nThat counts the leave approved here that HR's own system has yet to record.`;
}

const requestsShape = z.array(requestOutput.extend({ decision_note: z.string().optional() }));

export function answerRequests(
  result: Fields,
  { text, user: { today } }: Utterance,
): string | undefined {
  const all = requestsShape.safeParse(result.requests).data ?? [];
  const line = spellOut(text.split("\n").at(-1) ?? "");
  if (all.length === 0 || /\b(list|all|requests|history)\b/.test(line)) return undefined;
  const live = all
    .filter(({ status }) => status === "pending" || status === "approved")
    .sort((a, b) => a.start.localeCompare(b.start));

  if (/\bwhen\b.*\bnext\b|\bnext (leave|holiday|vacation|day off|time off)\b/.test(line)) {
    const next = live.find(({ end }) => end >= today);
    return next
      ? `Your next leave is **${wordDates(next)}**: ${escapeMarkdown(next.leave_type)}, ${next.status} (${next.request_id}).`
      : "You have no leave booked from today on.";
  }
  if (
    !/\b(approved?|accepted|rejected|declined|status|signed off|go(ne)? through|decided|pending|why)\b/.test(
      line,
    )
  )
    return undefined;
  const [id, dates, [month]] = [
    idIn(line, LEAVE_REQUEST),
    findDates(line, today),
    monthsIn(line, today, 1),
  ];
  const fitting = all.filter(({ request_id, start, end }) => {
    if (id) return request_id === id;
    if (dates) return "start" in dates && start <= dates.end && end >= dates.start;
    return !month || [start, end].some((date) => date.startsWith(month));
  });
  const [newest, ...others] = fitting.sort((a, b) => b.request_id.localeCompare(a.request_id));
  if (!newest || (/\bwhy\b/.test(line) && newest.status !== "rejected")) return undefined;
  const note = newest.decision_note
    ? ` Your approver wrote: "${escapeMarkdown(newest.decision_note)}"`
    : "";
  const answer = `${others.length > 0 ? "Your latest request is " : ""}${renderRequest(newest)}.${note}`;
  return all.length > 1 ? withMore(answer, "all your requests") : answer;
}
