import { isDeepStrictEqual } from "node:util";
import { type Fields, isRecord } from "../common/json.js";
import type { ToolFailure, ToolResult } from "./result.js";
import type { Call, Confirmation, Ledger, Next, RateLimiter, Step } from "./step.js";
import { authorize, rateLimit, repairAndValidate } from "./steps/admit.js";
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
import { contain, run, timeout } from "./steps/run.js";
import type { Preview, Tool, ToolContext } from "./tool.js";

const IN_FLIGHT_WAIT_MS = 2000;

export interface PipelineDeps extends AuditDeps {
  ledger: Ledger;
  limiter: RateLimiter;
  /** Wraps every audited call. */
  trace?: Step | undefined;
}

/** A write that is ready to be confirmed, or the result that it has without running. */
export type Prepared = { description: string; args: Fields } | { result: ToolResult };

type Request = [tool: Tool, input: unknown, context: ToolContext, confirmation?: Confirmation];

/** Every method answers with a result. Only `Pause` is ever thrown. */
export interface Pipeline {
  call(...request: Request): Promise<ToolResult>;
  prepare(...request: Request): Promise<Prepared>;
  /** Records a call that will not run. */
  refuse(reason: ToolFailure, ...request: Request): Promise<ToolResult>;
  /** Refuses a write, unless a run that was cut short already began it: then, what became of it. */
  withdraw(reason: ToolFailure, ...request: Request): Promise<ToolResult>;
}

export function createPipeline(deps: PipelineDeps): Pipeline {
  const { ledger, trace } = deps;
  const contained = contain(deps);
  const recorded = [contained, ...(trace ? [trace] : []), audit(deps), resultBudget, contained];
  const whole = [
    ...recorded,
    doneAlready(ledger),
    authorize,
    repairAndValidate,
    rateLimit(deps.limiter),
    writeOnce(ledger),
    lastGoodFallback(),
    retryReads(deps),
    timeout(deps),
    contain(deps, (tool) => tool.effect === "write" && !tool.transactional),
  ];
  const settle = (result: ToolResult, ...request: Request): Promise<ToolResult> =>
    send(request, recorded, async () => result);

  async function preview(call: Call): Promise<ToolResult> {
    const earlier = await findEarlier(ledger, call);
    // A repeat that would change nothing needs no second confirmation.
    if (earlier && !call.tool.onDuplicate) return repeatOf(ledger, call, earlier);
    const shown = await call.tool.preview?.(call.args, call.context);
    const args = await inputToRun(call, shown);
    const description = shown?.description ?? `Run ${call.tool.name} with ${JSON.stringify(args)}`;
    const lead = earlier ? "This was already sent, so only any new wording is added to it. " : "";
    return { ok: true, description: lead + description, args };
  }

  return {
    call: (...request) => send(request, whole, run),
    refuse: settle,
    async prepare(...request) {
      const steps = [contained, authorize, repairAndValidate, timeout(deps)];
      const result = await send(request, steps, preview);
      if (!result.ok || result.duplicate) return { result: await settle(result, ...request) };
      return { description: String(result.description), args: result.args as Fields };
    },
    async withdraw(reason, ...request) {
      let outcome: ToolResult | undefined;
      const steps = [contained, doneAlready(ledger), authorize, repairAndValidate];
      const found = await send(request, steps, async (call) => {
        if (await findSettled(ledger, call))
          outcome = await awaitOutcome(ledger, call, Date.now() + IN_FLIGHT_WAIT_MS);
        return reason;
      });
      if (found.ok) return found;
      // With the ledger out of reach, "nothing was done" would be a guess.
      if (found !== reason && isOutage(found)) return unknown();
      return outcome ?? settle(reason, ...request);
    },
  };
}

/** Takes a call through the steps, first to last. */
function send(request: Request, steps: readonly Step[], last: Next): Promise<ToolResult> {
  const [tool, input, context, confirmation] = request;
  const first = steps.reduceRight<Next>((next, step) => (call) => step(call, next), last);
  return first({ tool, input, args: {}, context, confirmation });
}

/** A preview gives arguments as parsed, but they are stored and parsed again. No transform may apply twice. */
async function inputToRun(
  { tool, args, context, ...call }: Call,
  shown: Preview | undefined,
): Promise<Fields> {
  const input = isRecord(call.input) ? call.input : {};
  if (!shown?.args) return input;
  const parsed = await tool.schema.validate(shown.args);
  if (parsed.valid && isDeepStrictEqual({ ...parsed.args, ...shown.args }, parsed.args))
    return shown.args;
  if (isDeepStrictEqual(shown.args, args)) return input;
  const mixed = Object.fromEntries(
    Object.entries(shown.args).map(([key, value]) => [
      key,
      isDeepStrictEqual(value, args[key]) ? input[key] : value,
    ]),
  );
  const checked = await tool.schema.validate(mixed);
  const again = checked.valid ? await tool.preview?.(checked.args, context) : undefined;
  if (again?.description === shown.description) return mixed;
  throw new Error(`The args from ${tool.name}'s preview, read as input, do not give that preview.`);
}
