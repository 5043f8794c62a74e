import type { BaseMessage } from "@langchain/core/messages";

/** `message.text` first converts the content to blocks, which is slow across a long thread. */
export function textOf(message: BaseMessage): string {
  return typeof message.content === "string" ? message.content : message.text;
}
