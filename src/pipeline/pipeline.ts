import { type Fields, isRecord } from "../common/json.js";
import type { ToolFailure, ToolResult } from "./result.js";
import {
  type Call,
  chain,
  type Confirmation,
  type Ledger,
  type Next,
  type RateLimiter,
} from "./step.js";
import { authorize, rateLimit } from "./steps/admit.js";
import { audit, type AuditDeps } from "./steps/audit.js";
import { resultBudget } from "./steps/budget.js";
import {
  awaitOutcome,
  doneAlready,
  findEarlier,
  findSettled,
  repeatOf,
  unknown,
  writeOnce,
} from "./steps/ledger.js";
import { isOutage, lastGoodFallback, retryReads } from "./steps/retry.js";
import { contain, run } from "./steps/run.js";
import { timeout } from "./steps/timeout.js";
import { repairAndValidate } from "./steps/validate.js";
import type { Tool, ToolContext } from "./tool.js";

const IN_FLIGHT_WAIT_MS = 2000;

export interface PipelineDeps extends AuditDeps {
  ledger: Ledger;
  limiter: RateLimiter;
}

/** A write that is ready to be confirmed, or the result that it has without running. */
export type Prepared = { description: string; args: Fields } | { result: ToolResult };

/** Every method answers with a result. Only `Pause` is ever thrown. */
export interface Pipeline {
  call(
    tool: Tool,
    input: unknown,
    context: ToolContext,
    confirmation?: Confirmation,
  ): Promise<ToolResult>;
  prepare(tool: Tool, input: unknown, context: ToolContext): Promise<Prepared>;
  /** Records a call that will not run. */
  refuse(
    tool: Tool,
    input: unknown,
    context: ToolContext,
    reason: ToolFailure,
  ): Promise<ToolResult>;
  /** Refuses a write, unless a run that was cut short already began it: then, what became of it. */
  withdraw(
    tool: Tool,
    input: unknown,
    context: ToolContext,
    reason: ToolFailure,
    confirmation?: Confirmation,
  ): Promise<ToolResult>;
}

export function createPipeline(deps: PipelineDeps): Pipeline {
  const { ledger } = deps;
  const contained = contain(deps.log);
  const recorded = [contained, audit(deps), resultBudget, contained];

  const whole = chain(
    [
      ...recorded,
      doneAlready(ledger),
      authorize,
      repairAndValidate,
      rateLimit(deps.limiter),
      writeOnce(ledger),
      lastGoodFallback(),
      retryReads(),
      timeout,
      contain(deps.log, (tool) => tool.effect === "write" && !tool.transactional),
    ],
    run,
  );
  const begin = (
    next: Next,
    tool: Tool,
    input: unknown,
    context: ToolContext,
    confirmation?: Confirmation,
  ): Promise<ToolResult> => next({ tool, input, args: {}, context, confirmation });
  const settle = (
    tool: Tool,
    input: unknown,
    context: ToolContext,
    result: ToolResult,
  ): Promise<ToolResult> =>
    begin(
      chain(recorded, async () => result),
      tool,
      input,
      context,
    );

  async function preview(call: Call): Promise<ToolResult> {
    const earlier = await findEarlier(ledger, call);
    // A repeat that would change nothing needs no second confirmation.
    if (earlier && !call.tool.onDuplicate) return repeatOf(ledger, call, earlier);
    const shown = await call.tool.preview?.(call.args, call.context);
    const args = shown?.args ?? (isRecord(call.input) ? call.input : {});
    const description = shown?.description ?? `Run ${call.tool.name} with ${JSON.stringify(args)}`;
    const lead = earlier ? "This was already sent, so only any new wording is added to it. " : "";
    return { ok: true, description: lead + description, args };
  }

  return {
    call: (...given) => begin(whole, ...given),
    refuse: settle,
    async prepare(tool, input, context) {
      const result = await begin(
        chain([contained, authorize, repairAndValidate, timeout], preview),
        tool,
        input,
        context,
      );
      if (!result.ok || result.duplicate)
        return { result: await settle(tool, input, context, result) };
      return { description: String(result.description), args: result.args as Fields };
    },
    async withdraw(tool, input, context, reason, confirmation) {
      let outcome: ToolResult | undefined;
      const lookUp: Next = async (call) => {
        if (await findSettled(ledger, call))
          outcome = await awaitOutcome(ledger, call, Date.now() + IN_FLIGHT_WAIT_MS);
        return reason;
      };
      const steps = [contained, doneAlready(ledger), authorize, repairAndValidate];
      const found = await begin(chain(steps, lookUp), tool, input, context, confirmation);
      if (found.ok) return found;
      // With the ledger out of reach, "nothing was done" would be a guess.
      if (found !== reason && isOutage(found)) return unknown();
      return outcome ?? settle(tool, input, context, reason);
    },
  };
}
