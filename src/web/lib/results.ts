import type { z } from "zod";
import type { casesOutput } from "../../hr/cases/tools/cases.js";
import type { DOCUMENT_STATUSES } from "../../hr/documents/document.js";
import type { Unit } from "../../hr/leave/request.js";
import type { requestView } from "../../hr/leave/tools/views.js";
import type { figuresOutput } from "../../hr/pay/tools/payslips.js";
import type { Found } from "../../hr/policies/policy-index.js";
import type { detailOutput, headingOutput, ticketListOutput } from "../../hr/tickets/views.js";

export type LeaveRequest = z.output<typeof requestView> & { note?: string; decision_note?: string };
export type Figures = z.output<typeof figuresOutput>;
export type TicketHeading = z.output<typeof headingOutput>;
export type TicketDetail = z.output<typeof detailOutput>;
export type CaseDetail = NonNullable<Results["get_cases"]["case"]>;
export type Handler = CaseDetail["readers"][number];

type TicketList = z.output<typeof ticketListOutput>;
type Amounts = Record<"imported" | "taken" | "pending" | "available", number>;

/** The fields that the page reads from each tool's result. */
export interface Results {
  get_leave_balance: {
    balances: (Amounts & { leave_type: string; year: number; unit: Unit })[];
    note?: string;
  };
  list_leave_requests: { requests: LeaveRequest[]; more?: boolean };
  request_leave: LeaveRequest;
  cancel_leave: LeaveRequest;
  list_team_requests: { requests: (LeaveRequest & { employee: string })[]; more?: boolean };
  decide_leave: LeaveRequest;
  who_is_out: {
    start: string;
    end: string;
    out: (Pick<LeaveRequest, "start" | "end" | "half_days"> & { employee: string })[];
    more?: boolean;
  };
  get_holidays: { calendar: string; holidays: { date: string; name: string }[] };

  get_payslip: {
    month: string;
    slips: (Figures & { period_start: string; period_end: string; pay_date: string | null })[];
  };
  compare_payslips: {
    month: string;
    against: string;
    comparisons: {
      currency: string;
      net_change: string;
      changes: { name: string; change: string; effect_on_net: string }[];
    }[];
  };
  get_year_to_date: { tax_year: { start: string; end: string }; totals: Figures[] };
  start_document: { document_id: string; title: string };
  get_document: {
    document_id: string;
    title: string;
    file_name?: string;
    status: (typeof DOCUMENT_STATUSES)[number];
  };
  search_policies: { results: Found[] };

  raise_ticket: { ticket_id: string };
  list_tickets: TicketList;
  list_ticket_queue: TicketList;
  get_ticket: TicketDetail;
  reply_to_ticket: unknown;
  answer_ticket: unknown;
  close_ticket: unknown;
  report_concern: { case_id: string; seen_by: string; anonymous?: boolean };
  get_cases: z.output<typeof casesOutput>;
  set_case_readers: unknown;
  reply_to_case: unknown;
}
