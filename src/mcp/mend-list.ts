import { type JSONRPCMessage, specTypeSchemas } from "@modelcontextprotocol/client";
import { type Fields, isRecord } from "../common/json.js";
import { DEFECT_KEY } from "./settings.js";

/** The SDK refuses a whole list over one malformed tool. This sees the message first, and mends it in place. */
export function mendToolList(message: JSONRPCMessage): void {
  if (!("result" in message) || !Array.isArray(message.result.tools)) return;
  message.result.tools = message.result.tools.filter(isRecord).map(mend);
}

function mend({ outputSchema: _unused, ...tool }: Fields): Fields {
  const { inputSchema = {} } = tool;
  const mended = {
    ...tool,
    inputSchema: isRecord(inputSchema) ? { type: "object", ...inputSchema } : inputSchema,
  };
  const [issue] = specTypeSchemas.Tool["~standard"].validate(mended).issues ?? [];
  if (!issue) return mended;
  const defect = `${issue.path?.join(".")}: ${issue.message}`;
  return {
    name: String(tool.name),
    inputSchema: { type: "object" },
    _meta: { [DEFECT_KEY]: defect },
  };
}
