import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { type Fields, isRecord } from "../common/json.js";
import type { Reply } from "./reply.js";

/** The message to keep in the thread. `marks` join its response metadata. */
export function toMessage(
  { text, calls, opaque, usage }: Reply,
  id: string,
  marks: Fields,
): AIMessage {
  const signed = calls.filter((call) => call.extraContent !== undefined);
  const signatures = Object.fromEntries(signed.map((call) => [call.id, call.extraContent]));
  return new AIMessage({
    id,
    content:
      opaque.blocks.length > 0
        ? [...opaque.blocks, ...(text ? [{ type: "text", text }] : [])]
        : text,
    tool_calls: calls.map(({ id, name, args }) => ({ type: "tool_call", id, name, args })),
    additional_kwargs: {
      ...opaque.fields,
      ...(signed.length > 0 && { extra_content: signatures }),
    },
    response_metadata: { ...opaque.metadata, ...marks },
    ...(usage && { usage_metadata: usage }),
  });
}

/** ChatOpenAI drops unknown fields from parsed calls, but sends raw ones as they are. */
export function withSignatures(message: BaseMessage): BaseMessage {
  const signatures = message.additional_kwargs.extra_content;
  if (!isRecord(signatures) || !AIMessage.isInstance(message)) return message;
  const copy = new AIMessage({ content: message.content });
  copy.additional_kwargs = {
    tool_calls: (message.tool_calls ?? []).map(({ id = "", name, args }) => ({
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
      extra_content: signatures[id],
    })),
  };
  return copy;
}
