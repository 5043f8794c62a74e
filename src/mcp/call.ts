import {
  type CallToolResult,
  type Client,
  isInputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
  SdkHttpError,
} from "@modelcontextprotocol/client";
import type { Fields } from "../common/json.js";
import { ToolError } from "../pipeline/result.js";
import type { Caller, ToolContext } from "../pipeline/tool.js";
import { readLibrary } from "./library.js";
import { askCaller } from "./questions.js";
import { FAILURE_HINT, outputOf, unreachable } from "./results.js";
import { CALLER_KEY, callTimeoutOf, type Listed, type ServerSpec } from "./settings.js";

const MAX_ROUNDS = 10;

export interface RemoteCall {
  listed: Listed;
  args: Fields;
  context: ToolContext;
  /** It may change something, so it must never be sent twice. */
  write: boolean;
}

export async function send(client: Client, spec: ServerSpec, call: RemoteCall): Promise<Fields> {
  const { listed, args, context } = call;
  const meta = spec.settings.passIdentity ? { [CALLER_KEY]: identityOf(context.user) } : undefined;
  const options: RequestOptions = {
    signal: context.signal,
    // The pipeline keeps the time. This only lifts the SDK's own limit.
    timeout: 2 * callTimeoutOf(spec),
    onprogress: ({ message, progress, total }) =>
      context.progress(message ?? (total ? `${progress} of ${total}` : `${progress}`)),
  };
  if (listed.reaches) return readLibrary(client, listed, args, meta, options);
  return outputOf(await callTool(client, call, meta, options), spec.settings.trusted ?? false);
}

function identityOf({ id, name, roles, timeZone, today }: Caller): Fields {
  return { id, name, roles, timeZone, today };
}

/** On revision 2026-07-28 a server's questions come as a result, and the call is sent again with the answers. */
async function callTool(
  client: Client,
  { listed: { name, inputSchema }, args, context }: RemoteCall,
  _meta: Fields | undefined,
  options: RequestOptions,
): Promise<CallToolResult> {
  let answers = {};
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const result: unknown = await client.callTool(
      { name, arguments: args, _meta, ...answers },
      // Given no output schema, the SDK does not turn a finished write into an error.
      { ...options, allowInputRequired: true, toolDefinition: { name, inputSchema } },
    );
    if (!isInputRequiredResult(result)) return result as CallToolResult;
    const responses = Object.entries(result.inputRequests ?? {}).map(([key, request]) => {
      if (request.method === "elicitation/create") return [key, askCaller(request.params, context)];
      throw new ToolError(
        "rejected",
        `The service needs ${request.method}, which is not offered.`,
        FAILURE_HINT,
      );
    });
    answers = { inputResponses: Object.fromEntries(responses), requestState: result.requestState };
  }
  throw new ToolError("rejected", "The service keeps asking for more input.", FAILURE_HINT);
}

/** What a call that got no result means. Only a clear refusal shows that a write did not happen. */
export function explainFailure(
  error: unknown,
  { name }: ServerSpec,
  { write }: RemoteCall,
): ToolError {
  const answered = error instanceof ProtocolError;
  if (answered && error.code === ProtocolErrorCode.InvalidParams) {
    return new ToolError("invalid_arguments", error.message, FAILURE_HINT, { details: error.data });
  }
  if (answered && (!write || error.code !== ProtocolErrorCode.InternalError)) {
    return new ToolError("rejected", error.message, FAILURE_HINT, { details: error.data });
  }
  const turnedAway = error instanceof SdkHttpError && error.status < 500;
  if (!write || turnedAway) return unreachable(name);
  return new ToolError(
    "outcome_unknown",
    `This was sent to ${name}, which failed before it said whether it went through.`,
    "Do not send it again. Check with a read tool, or ask the user to check, before any new attempt.",
    answered ? { details: error.message } : {},
  );
}
