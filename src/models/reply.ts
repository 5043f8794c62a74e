import { randomBytes } from "node:crypto";
import {
  AIMessage,
  type AIMessageChunk,
  type BaseMessage,
  type ContentBlock,
  type UsageMetadata,
} from "@langchain/core/messages";
import { type Fields, isRecord, parseJson, toPlainJson } from "../common/json.js";
import { legalToolName } from "../pipeline/tool.js";
import { callsOf, contentOf, type Marks, textOf } from "./messages.js";
import { ProviderError } from "./provider-error.js";
import { TextGate } from "./text-gate.js";

export interface ReplyCall {
  id: string;
  name: string;
  args: Fields;
  /** Why the call cannot be read, and so must not run. */
  defect?: string;
  extraContent?: unknown;
}

/** A model's reply in one shape, whatever the provider and however it went wrong. */
export interface Reply {
  text: string;
  calls: ReplyCall[];
  /** With no call, why the text is no answer. */
  flaw?: "empty" | "written_call" | undefined;
  cutOff?: boolean;
  /** What the provider needs back, such as thinking blocks and encrypted reasoning. */
  opaque?: { blocks: ContentBlock[]; fields: Fields; metadata: Fields };
  usage?: UsageMetadata | undefined;
}

/** A chunk of a stream, or a whole message. */
type Part = AIMessage | AIMessageChunk;

interface ReplyScope {
  tools: readonly { name: string }[];
  /** The thread so far, whose call ids are taken. */
  messages: readonly BaseMessage[];
}

const ENDING_FIELDS = [
  "finish_reason",
  "stop_reason",
  "done_reason",
  "finishReason",
  "stopReason",
  "status",
];
const REBUILT_BLOCKS =
  /^(text|text_delta|tool_use|input_json_delta|(invalid_)?tool_call(_chunk)?)$/;

/** Nine letters and digits, the one form that every provider accepts. */
export function freshCallId(): string {
  return `c${randomBytes(12).toString("base64").replace(/[+/]/g, "x").slice(0, 8)}`;
}

/** Passes on the text that is safe to show as it arrives. The whole reply's text begins with it. */
export async function readReply(
  parts: AsyncIterable<Part>,
  { tools, messages }: ReplyScope,
  onText?: (text: string) => Promise<void>,
): Promise<Reply> {
  const gate = new TextGate(new Set(tools.map(({ name }) => name)));
  const raw = new RawCalls();
  let whole: Part | undefined;
  let shown = "";
  for await (const part of parts) {
    raw.add(part);
    const text = gate.push(textOf(part));
    shown += text;
    if (text) await onText?.(text);
    whole = whole && "concat" in whole && "concat" in part ? whole.concat(part) : part;
  }

  const ending = endingOf(whole);
  if (/content_filter|refusal|safety/i.test(ending) || whole?.additional_kwargs.refusal)
    throw new ProviderError("filtered");
  const answer = gate.finish();
  if (answer?.rest) await onText?.(answer.rest);
  const text = answer?.text ?? shown;
  // A stream can also just stop. Some servers never name an ending, so it must look unfinished too.
  const unended =
    ending === "" && Boolean(whole && "concat" in whole && whole.response_metadata.model_provider);
  const last = raw.calls.at(-1);
  // LangChain passes over the Responses API's `response.failed`.
  if (unended && !last && answer?.text === "") throw new ProviderError("passing");
  const unfinished = last
    ? last.text.trim() === ""
    : !/(\D[.!?。]|[!?)*_`|])\s*$/.test(text.slice(-20));
  const cutOff =
    /length|max_(output_)?tokens|context_window/i.test(ending) || (unended && unfinished);
  const calls = toCalls(raw.calls, cutOff, messages);
  const flaw = answer ? (text.trim() === "" ? "empty" : undefined) : "written_call";
  return {
    text,
    calls,
    flaw: calls.length > 0 ? undefined : flaw,
    cutOff: cutOff && calls.length === 0,
    opaque: opaquePartsOf(whole, calls),
    usage: whole?.usage_metadata,
  };
}

/** The same reply, with only this much of its text anywhere in it. */
export function cutTo(reply: Reply, text: string): Reply {
  const { opaque } = reply;
  const output = opaque?.metadata.output;
  if (!opaque || !Array.isArray(output)) return { ...reply, text };
  const metadata = { ...opaque.metadata, output: output.filter(({ type }) => type !== "message") };
  return { ...reply, text, opaque: { ...opaque, metadata } };
}

function endingOf(message: Part | undefined): string {
  const fields: Fields = { ...message?.additional_kwargs, ...message?.response_metadata };
  const incomplete = isRecord(fields.incomplete_details)
    ? fields.incomplete_details.reason
    : undefined;
  return String(incomplete ?? ENDING_FIELDS.map((name) => fields[name]).find(Boolean) ?? "");
}

function toCalls(raw: RawCall[], cutOff: boolean, thread: readonly BaseMessage[]): ReplyCall[] {
  if (raw.length === 0) return [];
  const taken = new Set(thread.flatMap(callsOf).map(({ id }) => id));
  return raw.map(({ id: given, name, text, extraContent }) => {
    // A sound id is kept, because some providers sign it.
    const id = given && /^[\w-]{1,40}$/.test(given) && !taken.has(given) ? given : freshCallId();
    taken.add(id);
    const args = parseArguments(text);
    const defect = cutOff
      ? "The reply was cut off before its calls were complete."
      : args
        ? undefined
        : "The arguments are not one valid JSON object.";
    return {
      id,
      name: legalToolName(name.trim().replace(/^functions\./, "")),
      args: defect ? {} : (args ?? {}),
      ...(defect && { defect }),
      ...(extraContent !== undefined && { extraContent }),
    };
  });
}

function parseArguments(text: string): Fields | undefined {
  const value = text.trim() === "" ? null : parseJson(text);
  if (typeof value === "string") return parseArguments(value);
  if (value === null) return {};
  // The checkpointer would try to revive such an object, and the thread would never load again.
  return isRecord(value) && !/[{,]"lc":\d/.test(JSON.stringify(value)) ? value : undefined;
}

function opaquePartsOf(message: Part | undefined, calls: readonly ReplyCall[]): Reply["opaque"] {
  const { tool_calls: _calls, function_call: _call, ...fields } = message?.additional_kwargs ?? {};
  const content = Array.isArray(message?.content) ? message.content : [];
  const { model_provider, model_name, output, output_version }: Fields =
    message?.response_metadata ?? {};
  // The Responses API gets its own output items back, so their call ids must be ours.
  const ids = calls.map(({ id }) => id);
  const withOurId = (item: Fields): Fields =>
    item.type === "function_call" ? { ...item, call_id: ids.shift() } : item;
  const kept = {
    model_provider,
    model_name,
    output_version,
    output: Array.isArray(output) ? output.map(withOurId) : undefined,
  };
  return {
    blocks: content.filter((block) => !REBUILT_BLOCKS.test(block.type)),
    fields,
    metadata: toPlainJson(kept) as Fields,
  };
}

/** The message to keep in the thread. `marks` join its response metadata. */
export function toMessage(reply: Reply, id: string, marks: Marks): AIMessage {
  const { text, calls, opaque, usage } = reply;
  const signed = calls.filter((call) => call.extraContent !== undefined);
  const signatures = Object.fromEntries(signed.map((call) => [call.id, call.extraContent]));
  return new AIMessage({
    id,
    content: contentOf(text, opaque?.blocks),
    tool_calls: calls.map(({ id, name, args }) => ({ type: "tool_call", id, name, args })),
    additional_kwargs: {
      ...opaque?.fields,
      ...(signed.length > 0 && { extra_content: signatures }),
    },
    response_metadata: { ...opaque?.metadata, ...marks },
    ...(usage && { usage_metadata: usage }),
  });
}

/** A call as the provider wrote it. LangChain's own parsing completes cut-off JSON into a valid call. */
interface RawCall {
  id: string | undefined;
  name: string;
  text: string;
  /** Gemini's thought signature, which must go back with the call. */
  extraContent?: unknown;
}

/** Collects calls from a stream's chunks, or from one whole message. */
class RawCalls {
  readonly calls: RawCall[] = [];
  readonly #byIndex = new Map<number | undefined, RawCall>();

  add(part: Part): void {
    const extras: readonly Fields[] = part.additional_kwargs.tool_calls ?? [];
    const pieces = "tool_call_chunks" in part ? (part.tool_call_chunks ?? []) : [];
    for (const [position, { id, name, args, index }] of pieces.entries()) {
      let call = this.#byIndex.get(index);
      // Some servers give every call the same index, or none.
      if (!call || (name && call.name && ((id && id !== call.id) || (args && isJson(call.text))))) {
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

const isJson = (text: string): boolean => parseJson(text) !== undefined;
