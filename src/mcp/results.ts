import type {
  CallToolResult,
  ContentBlock,
  TextResourceContents,
} from "@modelcontextprotocol/client";
import { type Fields, isRecord, parseJson } from "../common/json.js";
import { ERROR_CODES, ToolError } from "../pipeline/result.js";

/** Fields that speak for hrdesk to the model. Only a trusted server may set them. */
const OUR_FIELDS = ["hint", "duplicate", "stale"];

export const FAILURE_HINT =
  "Correct the call if the error shows how. Otherwise tell the user what the service said.";

/** A server's result as a tool's output. A reported failure is thrown, with its details. */
export function outputOf(result: CallToolResult, trusted: boolean): Fields {
  const { content = [], structuredContent } = result;
  const texts = content.flatMap((block) => (block.type === "text" ? [block.text] : []));
  const attachments = content.filter((block) => block.type !== "text").map(describeContent);
  const data = structuredContent ?? (texts.length === 1 ? exactJson(texts.join()) : undefined);
  const json = JSON.stringify(data) ?? "";
  const text = texts.filter((one) => !repeats(json, one)).join("\n");
  if (result.isError) throw failureOf(data, text, trusted);
  const flat =
    isRecord(data) &&
    (data.ok ?? true) === true &&
    (trusted || !OUR_FIELDS.some((name) => name in data));
  const extras = { ...(text && { text }), ...(attachments.length > 0 && { attachments }) };
  const clashes = flat && Object.keys(extras).some((name) => name in data);
  return { ...(flat && !clashes ? data : { data }), ...extras };
}

/** Servers repeat their structured content as text, and the model need not read it twice. */
function repeats(json: string, text: string): boolean {
  const parsed = exactJson(text);
  return [text, parsed].some((form) => form !== undefined && json.includes(JSON.stringify(form)));
}

/** An object or list written as JSON, unless parsing might round one of its numbers. */
function exactJson(text: string): unknown {
  return /^\s*[[{]/.test(text) && !/[:,[]\s*-?\d{16}/.test(text) ? parseJson(text) : undefined;
}

/** A piece of content without its bytes, which a model cannot read as JSON. */
export function describeContent(block: ContentBlock): Fields {
  if (block.type === "text") return { text: block.text };
  if (block.type === "resource") return describeResource(block.resource);
  if (block.type === "resource_link") return { uri: block.uri, name: block.name };
  return { mime_type: block.mimeType, omitted: block.type };
}

export function describeResource({ uri, mimeType, text }: Partial<TextResourceContents>): Fields {
  return text === undefined ? { uri, mime_type: mimeType, omitted: "binary data" } : { uri, text };
}

function failureOf(data: unknown, text: string, trusted: boolean): ToolError {
  const { ok: _ok, code, error, hint, ...fields } = isRecord(data) ? data : ({} as Fields);
  const ours = ERROR_CODES.find((known) => known === code);
  if (trusted && ours && typeof error === "string" && typeof hint === "string") {
    return new ToolError(ours, error, hint, fields);
  }
  const said = [text, error, fields.message].find((words) => words && typeof words === "string");
  return new ToolError(
    // A doubt is always believed: it keeps a write from being sent again.
    ours === "outcome_unknown" ? ours : "rejected",
    String(said ?? "The service reported a failure."),
    FAILURE_HINT,
    { details: data },
  );
}

export function unreachable(server: string): ToolError {
  return new ToolError(
    "unavailable",
    `The ${server} service cannot be reached right now.`,
    "Nothing was done. Answer what you can without it, and offer to try later.",
  );
}
