import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** `args` as a string is sent as it is. An `id` of null is left out. */
export interface ScriptedCall {
  name: string;
  args?: unknown;
  id?: string | null;
  extra?: object;
}

export interface Scripted {
  text?: string;
  /** The text again, as it is streamed. Default: seven characters at a time. */
  pieces?: string[];
  calls?: ScriptedCall[];
  /** null ends the stream with no reason. */
  finish?: string | null;
  delayMs?: number;
  /** What arrives, for `ms`, before the reply. */
  thinking?: { ms: number; as: "comments" | "reasoning" };
  /** Between two streamed pieces. */
  paceMs?: number;
  status?: number;
  headers?: Record<string, string>;
  error?: { message: string; code?: string };
  /** `silence` never answers, `reset` drops the connection, `break` drops it after the text, `stall` goes silent there. */
  fault?: "silence" | "reset" | "break" | "stall";
  /** Answers with JSON even when asked for a stream. */
  unstreamed?: boolean;
}

// The request body as the provider receives it.
// oxlint-disable-next-line typescript/no-explicit-any
export type Body = any;
export type Script = Scripted[] | ((body: Body) => Scripted | Promise<Scripted>);

export const calling = (name: string, args: unknown = {}): Scripted => ({
  calls: [{ name, args }],
});

/** The results since the last user message, as the model sees them. */
export function resultsIn(body: Body) {
  const turn = body.messages.slice(body.messages.findLastIndex((m: Body) => m.role === "user"));
  return turn.filter((m: Body) => m.role === "tool").map((m: Body) => JSON.parse(m.content));
}

/** What OpenAI's Chat Completions refuses, and the schema keywords that llama.cpp and Gemini do. */
export function refusalOf(body: Body): string | undefined {
  const { model = "", messages, tools = [], reasoning_effort } = body;
  if (/^gpt-(5\.[5-9]|6)/.test(model) && tools.length > 0 && reasoning_effort !== "none")
    return `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`;
  if (tools.length > 128) return "tools: array too long";
  const names = tools.map((tool: Body) => tool.function.name);
  if (new Set(names).size < names.length) return "tools: duplicate name";
  let open = new Set<string>();
  const seen = new Set<string>();
  for (const message of messages) {
    if (message.role === "tool") {
      if (!open.delete(message.tool_call_id)) return "a tool message must answer a preceding call";
      continue;
    }
    if (open.size > 0) return "tool_calls must be followed by tool messages";
    open = new Set();
    for (const { id, function: call } of message.tool_calls ?? []) {
      if (!id || id.length > 40 || seen.has(id)) return "tool call ids must be present and unique";
      seen.add(id);
      open.add(id);
      names.push(call.name);
    }
  }
  if (open.size > 0) return "tool_calls must be followed by tool messages";
  return names.some((name: string) => !/^[\w-]{1,64}$/.test(name))
    ? "illegal tool name"
    : undefined;
}

/** Writes something every 50 ms, for `ms` or until the client hangs up. */
export async function keepAlive(response: ServerResponse, ms: number, write: () => void) {
  for (const end = Date.now() + ms; Date.now() < end && !response.destroyed; await sleep(50))
    write();
}

interface ProviderOptions {
  keepRequests?: boolean;
  /** The status of any other path. */
  elsewhere?: number;
  /** Plays Ollama, whose models have this context. */
  ollama?: { contextLength: number };
}

/** A loopback Chat Completions endpoint. A list of replies repeats its last one. */
export async function startProvider(
  script: Script,
  { keepRequests = true, elsewhere = 404, ollama }: ProviderOptions = {},
) {
  const requests: Body[] = [];
  const refusals: string[] = [];
  let served = 0;
  const server = createServer(async (request, response) => {
    if (ollama && request.url === "/api/ps") {
      const models = [{ name: "scripted:latest", context_length: ollama.contextLength }];
      return void response.end(JSON.stringify({ models }));
    }
    if (!request.url?.endsWith("/chat/completions"))
      return void response.writeHead(elsewhere).end("Not here");
    const body: Body = await json(request).catch(() => undefined);
    if (!body) return;
    if (keepRequests) requests.push(body);
    const refusal = refusalOf(body);
    if (refusal) refusals.push(refusal);
    const turn = served++;
    const reply = refusal
      ? { status: 400, error: { message: refusal } }
      : Array.isArray(script)
        ? script[Math.min(turn, script.length - 1)]
        : await script(body);
    await respond(response, reply, body, turn, ollama && "fp_ollama");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    url,
    requests,
    refusals,
    env: { HRDESK_MODEL: "openai:scripted", OPENAI_BASE_URL: url, OPENAI_API_KEY: "test" },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

async function respond(
  response: ServerResponse,
  reply: Scripted,
  body: Body,
  turn: number,
  system_fingerprint?: string,
) {
  if (reply.delayMs) await sleep(reply.delayMs);
  if (reply.fault === "silence") return;
  if (reply.fault === "reset") return void response.destroy();
  if (reply.status) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    return void response.end(
      JSON.stringify({ error: reply.error ?? { message: "upstream exploded" } }),
    );
  }
  const calls = (reply.calls ?? []).map(({ name, args = {}, id, extra }, index) => ({
    index,
    id: id === null ? undefined : (id ?? `call_${process.pid}_${turn}_${index}`),
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
    ...extra,
  }));
  const finish_reason =
    reply.finish === undefined ? (calls.length > 0 ? "tool_calls" : "stop") : reply.finish;
  const prompt_tokens = Math.ceil(JSON.stringify([body.messages, body.tools]).length / 4);
  const usage = { prompt_tokens, completion_tokens: 10, total_tokens: prompt_tokens + 10 };
  const head = { id: `chatcmpl-${turn}`, model: body.model, created: 1, system_fingerprint };
  if (!body.stream || reply.unstreamed) {
    const message = {
      role: "assistant",
      content: reply.text ?? null,
      ...(calls.length > 0 && { tool_calls: calls }),
    };
    response.writeHead(200, { "content-type": "application/json" });
    return void response.end(
      JSON.stringify({
        ...head,
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason }],
        usage,
      }),
    );
  }

  response.writeHead(200, { "content-type": "text/event-stream" });
  const event = (fields: object) =>
    response.write(
      `data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", ...fields })}\n\n`,
    );
  const delta = (delta: object, finish_reason: string | null = null) =>
    event({ choices: [{ index: 0, delta, finish_reason }] });
  const pieces = (text = "") => text.match(/[^]{1,7}/gu) ?? [];
  delta({ role: "assistant", content: "" });
  await keepAlive(response, reply.thinking?.ms ?? 0, () =>
    reply.thinking?.as === "comments" ? response.write(": busy\n\n") : delta({ reasoning: "Hm. " }),
  );
  for (const content of reply.pieces ?? pieces(reply.text)) {
    delta({ content });
    if (reply.paceMs) await sleep(reply.paceMs);
  }
  for (const call of calls) {
    delta({ tool_calls: [{ ...call, function: { name: call.function.name, arguments: "" } }] });
    for (const piece of pieces(call.function.arguments))
      delta({ tool_calls: [{ index: call.index, function: { arguments: piece } }] });
  }
  if (reply.fault === "stall") return;
  if (reply.fault === "break") return void setTimeout(() => response.destroy(), 20);
  if (finish_reason) {
    delta({}, finish_reason);
    event({ choices: [], usage });
    response.write("data: [DONE]\n\n");
  }
  response.end();
}
