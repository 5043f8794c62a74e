import { z } from "zod";
import { yearOf } from "../../../common/dates.js";
import { escapeMarkdown } from "../../../common/text.js";
import { defineTool, type Tool } from "../../../pipeline/tool.js";
import { year } from "../../inputs.js";
import { type Account, accountOf, type Balance, noBalance } from "../account.js";
import { cancellable, cancelRequest } from "../booking.js";
import { isAmong, isAnyLeave, resolveLeaveType, typesMatching } from "../leave-types.js";
import { fromThousandths, STATUSES, UNITS, waitingChange, wordAmount } from "../request.js";
import type { LeaveDeps } from "../store.js";
import {
  firstPage,
  leaveType,
  renderList,
  renderRequest,
  requestId,
  type RequestOutput,
  requestOutput,
  showRequest,
  wordLeave,
} from "./views.js";

const balanceOutput = z.object({
  leave_type: z.string(),
  year: z.int(),
  unit: z.enum(UNITS),
  imported: z.number(),
  taken: z.number(),
  pending: z.number(),
  available: z.number(),
});

const balancesOutput = z.object({ balances: z.array(balanceOutput), note: z.string().optional() });

type BalanceOutput = z.output<typeof balanceOutput>;

export function getLeaveBalance(
  deps: LeaveDeps,
): Tool<"get_leave_balance", z.output<typeof balancesOutput>> {
  return defineTool({
    name: "get_leave_balance",
    description:
      'Shows how much leave the employee has left: quote "available". Omit leave_type for all types. Not for policy rules or company holidays.',
    input: z.strictObject({ leave_type: leaveType.optional(), year: year.optional() }),
    effect: "read",
    group: "leave",
    audited: ["year"],
    output: balancesOutput,
    async run(args, { user }) {
      const account = await accountOf(deps, user.id);
      const types = typesAsked(args.leave_type, account);
      const held = account.balances.filter(({ leaveType }) => !types || isAmong(types, leaveType));
      const named = types?.join(" or ");
      if (named && held.length === 0)
        return { balances: [], note: `${named} is not taken from a balance.` };

      const wanted = args.year ?? yearOf(user.today);
      const shownYear = args.year ?? nearestYear(held, wanted);
      const shown = held.filter((balance) => balance.year === shownYear);
      if (shown.length === 0) throw noBalance(held, wanted, named);
      return {
        balances: shown.map(showBalance),
        note: shownYear === wanted ? undefined : noBalance(held, wanted, named).message,
      };
    },
    render({ balances, note }) {
      const [only, other] = balances;
      const list = other
        ? renderList(
            `Your leave for ${other.year}`,
            balances.map(
              (balance) => `${escapeMarkdown(balance.leave_type)}: ${wordAvailable(balance)}`,
            ),
            false,
          )
        : only &&
          `Your ${escapeMarkdown(only.leave_type)} for ${only.year}: ${wordAvailable(only)}.`;
      return [note && escapeMarkdown(note), list].filter(Boolean).join("\n\n");
    },
  });
}

/** Undefined for all. Words that fit several types show them all, since looking costs nothing. */
function typesAsked(said: string | undefined, { types, balances }: Account): string[] | undefined {
  if (!said || balances.length === 0) return undefined;
  const matches = typesMatching(said, types);
  if (matches.length > 0) return matches;
  return isAnyLeave(said) ? undefined : [resolveLeaveType(said, types)];
}

/** This year, else the first to come, else the latest. */
function nearestYear(balances: readonly Balance[], thisYear: number): number | undefined {
  return (balances.find((balance) => balance.year >= thisYear) ?? balances.at(-1))?.year;
}

function showBalance(balance: Balance): BalanceOutput {
  return {
    leave_type: balance.leaveType,
    year: balance.year,
    unit: balance.unit,
    imported: fromThousandths(balance.imported),
    taken: fromThousandths(balance.taken),
    pending: fromThousandths(balance.pending),
    available: fromThousandths(balance.available),
  };
}

function wordAvailable({ unit, imported, taken, pending, available }: BalanceOutput): string {
  const changes = [
    taken > 0 && `less ${taken} approved`,
    taken < 0 && `plus ${-taken} given back`,
    pending > 0 && `less ${pending} pending`,
  ].filter(Boolean);
  const working = changes.length > 0 ? ` (${[imported, ...changes].join(", ")})` : "";
  return `**${wordAmount(available, unit)}** available${working}`;
}

const requestsOutput = z.object({
  requests: z.array(
    requestOutput.extend({ note: z.string().optional(), decision_note: z.string().optional() }),
  ),
  more: z.boolean().optional(),
});

export function listLeaveRequests(
  deps: LeaveDeps,
): Tool<"list_leave_requests", z.output<typeof requestsOutput>> {
  return defineTool({
    name: "list_leave_requests",
    description:
      "Lists the employee's own leave requests, with their ids and whether they were approved. Not for balances.",
    input: z.strictObject({ status: z.enum(STATUSES).optional(), year: year.optional() }),
    effect: "read",
    group: "leave",
    audited: ["status", "year"],
    output: requestsOutput,
    async run({ status, year }, { user }) {
      const [page, more] = firstPage(
        (await deps.requests.of(user.id))
          .filter(
            (request) =>
              !status ||
              request.status === status ||
              (status === "pending" && waitingChange(request)),
          )
          .filter(({ start, end }) => !year || (yearOf(start) <= year && year <= yearOf(end))),
      );
      const requests = page.map((request) => ({
        ...showRequest(request),
        note: request.note ?? undefined,
        decision_note: request.decisionNote ?? undefined,
      }));
      return { requests, ...more };
    },
    render({ requests, more }, { status, year }) {
      const what = [status, "leave requests", year && `for ${year}`].filter(Boolean).join(" ");
      if (requests.length === 0) return `You have no ${what}.`;
      const lines = requests.map(
        (request) =>
          renderRequest(request) +
          (request.decision_note
            ? `. Your approver wrote: "${escapeMarkdown(request.decision_note)}"`
            : ""),
      );
      return renderList(`Your ${what}`, lines, more);
    },
  });
}

export function cancelLeave(deps: LeaveDeps): Tool<"cancel_leave", RequestOutput> {
  return defineTool({
    name: "cancel_leave",
    description:
      "Cancels one of the employee's own leave requests. Find its id with list_leave_requests.",
    input: z.strictObject({ request_id: requestId }),
    effect: "write",
    transactional: true,
    group: "leave",
    audited: ["request_id"],
    output: requestOutput,
    async preview({ request_id }, { user }) {
      const request = await cancellable(deps, user, request_id);
      return {
        description: `Cancel your ${request.status} request ${request.id}: ${wordLeave(showRequest(request))}.${waitingChange(request) ? " The change that you asked for goes with it." : ""}`,
      };
    },
    run: async ({ request_id }, { user }) =>
      showRequest(await cancelRequest(deps, user, request_id)),
    render: (request) => `${renderRequest(request)}. It is no longer charged to you.`,
  });
}
