import pc from "picocolors";
import type { ToolEvent } from "../agent/events.js";
import type { Pending } from "../agent/interrupts.js";
import type { Turn, TurnEvent } from "../agent/turn.js";
import { configuredModel } from "../app/agent.js";
import type { AskOptions, ResumeOptions } from "../app/client.js";
import type { Core } from "../app/core.js";
import { type Helpdesk, openHelpdesk } from "../app/helpdesk.js";
import { HelpdeskError } from "../common/errors.js";
import { type Fields, parseJson } from "../common/json.js";
import { type JsonSchema, propertiesOf } from "../pipeline/schema.js";
import { repairArguments } from "../pipeline/steps/repair.js";
import { HeldLog } from "./held-log.js";
import { type Output, printable, StatusLine, type Terminal } from "./terminal.js";
import { TurnPrinter } from "./turn-printer.js";
import { withCore } from "./with-core.js";

type Verdict = ResumeOptions["decisions"][string];

const GO_AHEAD = "Go ahead, or type a change? [y/N] ";

export interface Manner {
  /** Approve writes without asking. */
  yes?: boolean | undefined;
  trace?: boolean | undefined;
  /** Without one, no answer is printed. */
  printer?: TurnPrinter | undefined;
  /** Held back while an answer is on its way. */
  log?: HeldLog | undefined;
  /** Where to ask. With neither this nor `yes`, a confirmation is left pending. */
  terminal?: Terminal | undefined;
}

export function withDesk<T>(
  work: (desk: Helpdesk, core: Core, log: HeldLog) => Promise<T>,
): Promise<T> {
  return withCore(async (core) => {
    const log = new HeldLog(core.log);
    return work(await openHelpdesk({ ...core, log }), core, log);
  });
}

/** For one message. Its answer goes to standard output, and its facts to `aside`. */
export function printerFor({ config }: Core, aside: Output): TurnPrinter {
  const facts = configuredModel(config.env) !== undefined;
  return new TurnPrinter({ answer: process.stdout, aside, facts });
}

/** Takes one message to its answer, through any confirmations. */
export async function converse(
  desk: Helpdesk,
  message: string,
  options: AskOptions,
  manner: Manner,
): Promise<Turn> {
  const { yes, terminal } = manner;
  let signal = terminal?.stoppable();
  let turn = await show(desk.stream(message, { ...options, signal }), manner);
  while (turn.pending.length > 0 && (yes || terminal)) {
    const decisions: Record<string, Verdict> = {};
    for (const pending of turn.pending) {
      if (manner.printer) console.log(pc.yellow(printable(pending.description)));
      const reply = await decide(pending, terminal);
      // A new message drops all that waits, as it does in any other client.
      if (typeof reply === "object" && "message" in reply)
        return converse(desk, reply.message, { ...options, threadId: turn.threadId }, manner);
      decisions[pending.id] = reply;
    }
    signal = terminal?.stoppable();
    const { threadId } = turn;
    const events = desk.streamResume({ as: options.as, threadId, decisions, signal });
    turn = await show(events, manner).catch((error: unknown) => {
      if (!(terminal && error instanceof HelpdeskError && error.code === "invalid_input"))
        throw error;
      // The answer did not fit, and is asked for again.
      console.error(pc.red(printable(error.message)));
      return turn;
    });
  }
  return turn;
}

async function show(
  events: AsyncGenerator<TurnEvent, Turn>,
  { printer, trace, log }: Manner,
): Promise<Turn> {
  const status = new StatusLine();
  log?.hold();
  try {
    for (;;) {
      const before = bytesOnScreen();
      const { value: event, done } = await events.next();
      if (bytesOnScreen() > before) printer?.disturb();
      status.clear();
      if (done) return event;
      if (event.type === "token") printer?.write(event.text);
      else if (event.type === "restart") printer?.withdraw();
      else if (event.type === "done") printer?.settle("answer");
      else {
        if (event.type === "progress") printer?.pause();
        else printer?.settle("aside");
        if (trace) {
          printer?.disturb();
          console.error(pc.dim(printable(traceLine(event))));
        } else if (event.type === "progress" && printer) status.show(event.message);
        if (event.type === "tool_result") printer?.fact(event);
      }
    }
  } finally {
    status.clear();
    printer?.abandon();
    log?.release();
  }
}

/** Grows with each warning and each key typed ahead, as those move the cursor too. */
function bytesOnScreen(): number {
  const { stdin, stderr } = process;
  return (stdin.isTTY ? stdin.bytesRead : 0) + (stderr.isTTY ? stderr.bytesWritten : 0);
}

function traceLine(event: ToolEvent): string {
  if (event.type === "tool_call") return `→ ${event.name} ${JSON.stringify(event.args)}`;
  if (event.type === "progress") return `… ${event.name}: ${event.message}`;
  return `← ${event.name} ${event.ms.toFixed(1)} ms ${JSON.stringify(event.result)}`;
}

async function decide(
  { schema }: Pending,
  terminal: Terminal | undefined,
): Promise<Verdict | { message: string }> {
  // --yes approves a write, but cannot answer a question.
  if (!terminal) return schema ? "reject" : "approve";
  for (;;) {
    const reply = (await terminal.read(schema ? "Answer this? [y/N] " : GO_AHEAD)) ?? "";
    if (/^(no?)?$/i.test(reply)) return "reject";
    if (/^y(es)?(,? please)?$/i.test(reply)) return schema ? fillIn(schema, terminal) : "approve";
    // A slipped key or a command such as /exit is no correction.
    if (!schema && /^[^/]./.test(reply)) return { message: reply };
  }
}

/** A form field by field, and any other answer on one line: as JSON, or else as text. */
async function fillIn(schema: JsonSchema, terminal: Terminal): Promise<Verdict> {
  if (schema.type !== "object" && !schema.properties) {
    const line = await terminal.read("Your answer: ");
    if (line === undefined) return "reject";
    return { answer: schema.type === "string" ? line : (parseJson(line) ?? line) };
  }
  const typed: Fields = {};
  for (const name of Object.keys(propertiesOf(schema)))
    typed[name] = await terminal.read(`${printable(name)}: `);
  return { answer: repairArguments(typed, schema) };
}
