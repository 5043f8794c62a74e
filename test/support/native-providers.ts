import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Body } from "./provider.js";

/** A loopback endpoint that answers with server-sent events, or with 400 when `refuse` gives a reason. */
async function startEvents(
  refuse: (body: Body) => string | undefined,
  events: (body: Body, turn: number) => Body[],
) {
  const requests: Body[] = [];
  const refusals: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const message = refuse(body);
    if (message) {
      refusals.push(message);
      response.writeHead(400, { "content-type": "application/json" });
      return void response.end(
        JSON.stringify({ type: "error", error: { type: "invalid_request_error", message } }),
      );
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events(body, requests.push(body) - 1))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, refusals };
}

const illegalTools = (tools: Body[] = []) =>
  tools.length > 128 || tools.some(({ name }) => !/^[\w-]{1,64}$/.test(name));

function anthropicRefusal({ messages, tools, thinking }: Body) {
  if (illegalTools(tools)) return "tools: illegal name or too many";
  if (tools?.some(({ input_schema }: Body) => input_schema.type !== "object"))
    return "input_schema: must be an object";
  const blocks = (message: Body): Body[] =>
    typeof message?.content === "string"
      ? [{ type: "text", text: message.content }]
      : (message?.content ?? []);
  for (const [at, message] of messages.entries()) {
    if (blocks(message).some(({ type, text }) => type === "text" && !text))
      return "text content blocks must be non-empty";
    const calls = blocks(message).filter(({ type }) => type === "tool_use");
    const results = blocks(messages[at + 1]).filter(({ type }) => type === "tool_result");
    if (calls.map(({ id }) => id).join() !== results.map(({ tool_use_id }) => tool_use_id).join())
      return "tool_use ids were found without tool_result blocks immediately after";
    if (
      thinking?.type === "enabled" &&
      calls.length > 0 &&
      at === messages.length - 2 &&
      !blocks(message)[0].signature
    ) {
      return "Expected `thinking` or `redacted_thinking`, but found `tool_use`.";
    }
  }
  return undefined;
}

/** Anthropic's Messages API. A reply is its content blocks, with a call's input as `json` text. */
export function startAnthropic(script: { blocks: Body[]; stop: string }[]) {
  return startEvents(anthropicRefusal, (body, turn) => {
    const { blocks, stop } = script[Math.min(turn, script.length - 1)];
    const usage = { input_tokens: 10, output_tokens: 1 };
    return [
      {
        type: "message_start",
        message: {
          id: `msg_${turn}`,
          type: "message",
          role: "assistant",
          model: body.model,
          content: [],
          usage,
        },
      },
      ...blocks.flatMap((block, index) => {
        const [start, ...deltas] = block.thinking
          ? [
              { type: "thinking", thinking: "" },
              { type: "thinking_delta", thinking: block.thinking },
              { type: "signature_delta", signature: block.signature },
            ]
          : block.name
            ? [
                { type: "tool_use", id: block.id, name: block.name, input: {} },
                { type: "input_json_delta", partial_json: block.json },
              ]
            : [
                { type: "text", text: "" },
                { type: "text_delta", text: block.text },
              ];
        return [
          { type: "content_block_start", index, content_block: start },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ];
      }),
      { type: "message_delta", delta: { stop_reason: stop }, usage: { output_tokens: 5 } },
      { type: "message_stop" },
    ];
  });
}

function responsesRefusal({ input, tools }: Body) {
  if (illegalTools(tools)) return "tools: illegal name or too many";
  const ids = (kind: string) =>
    input
      .filter(({ type }: Body) => type === kind)
      .map(({ call_id }: Body) => call_id)
      .join();
  return ids("function_call") === ids("function_call_output")
    ? undefined
    : "No tool output found for function call";
}

/** OpenAI's Responses API. A reply is its output items. */
export function startResponses(script: { output: Body[]; incomplete?: string }[]) {
  return startEvents(responsesRefusal, (body, turn) => {
    const { output, incomplete } = script[Math.min(turn, script.length - 1)];
    const status = incomplete ? "incomplete" : "completed";
    const response = {
      id: `resp_${turn}`,
      object: "response",
      model: body.model,
      output: [],
      status: "in_progress",
    };
    const usage = { input_tokens: 10, output_tokens: 5, total_tokens: 15 };
    return [
      { type: "response.created", response },
      ...output.flatMap((item, output_index) => {
        const place = { output_index, item_id: item.id, content_index: 0 };
        return [
          {
            type: "response.output_item.added",
            output_index,
            item: {
              ...item,
              ...(item.arguments && { arguments: "" }),
              ...(item.content && { content: [] }),
            },
          },
          ...(item.arguments
            ? [{ type: "response.function_call_arguments.delta", ...place, delta: item.arguments }]
            : []),
          ...(item.content
            ? [{ type: "response.output_text.delta", ...place, delta: item.content[0].text }]
            : []),
          { type: "response.output_item.done", output_index, item },
        ];
      }),
      {
        type: `response.${status}`,
        response: {
          ...response,
          status,
          output,
          usage,
          incomplete_details: incomplete ? { reason: incomplete } : null,
        },
      },
    ];
  });
}
