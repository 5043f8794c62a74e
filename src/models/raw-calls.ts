import type { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import { parseJson } from "../common/json.js";

/** A call as the provider wrote it. LangChain's own parsing completes cut-off JSON into a valid call. */
export interface RawCall {
  id: string | undefined;
  name: string;
  text: string;
  /** Gemini's thought signature, which must go back with the call. */
  extraContent?: unknown;
}

/** Collects calls from a stream's chunks, or from one whole message. */
export class RawCalls {
  readonly calls: RawCall[] = [];
  readonly #byIndex = new Map<number | undefined, RawCall>();

  add(part: AIMessage | AIMessageChunk): void {
    const extras = (part.additional_kwargs.tool_calls ?? []) as {
      id?: string;
      extra_content?: unknown;
    }[];
    const pieces = "tool_call_chunks" in part ? (part.tool_call_chunks ?? []) : [];
    for (const [position, { id, name, args, index }] of pieces.entries()) {
      let call = this.#byIndex.get(index);
      // Some servers give every call the same index, or none.
      if (!call || (name && call.name && ((id && id !== call.id) || (args && isWhole(call))))) {
        call = { id, name: "", text: "" };
        this.calls.push(call);
        this.#byIndex.set(index, call);
      }
      call.id ||= id;
      call.name ||= name ?? "";
      call.text += args ?? "";
      call.extraContent ??= extras[position]?.extra_content;
    }
    if (pieces.length > 0) return;
    for (const { id, name, args } of part.tool_calls ?? []) {
      const extraContent = extras.find((extra) => extra.id === id)?.extra_content;
      this.calls.push({ id, name: name ?? "", text: JSON.stringify(args) ?? "", extraContent });
    }
    for (const { id, name, args } of part.invalid_tool_calls ?? []) {
      this.calls.push({ id, name: name ?? "", text: args ?? "unreadable" });
    }
  }
}

function isWhole(call: RawCall): boolean {
  return parseJson(call.text) !== undefined;
}
