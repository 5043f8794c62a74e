import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { z } from "zod";
import { HelpdeskError } from "../common/errors.js";
import { isRecord } from "../common/json.js";

export const aFunction = z.custom((value) => typeof value === "function", "must be a function");

const aTool = z.custom(
  (value) => isRecord(value) && ("invoke" in value || ("run" in value && "schema" in value)),
  "must come from defineTool() or LangChain's tool()",
);

/** What `createToolAgent` and `createHelpdesk` both take. Sections of settings are checked where they are read. */
export const agentOptions = z
  .strictObject({
    model: z.union(
      [z.string(), z.custom(isRecord)],
      "must be a LangChain chat model, or a name such as openai:<name>",
    ),
    tools: z.array(aTool),
    mcpServers: z.unknown(),
    systemPrompt: z.union(
      [z.string(), aFunction],
      "must be text, or a function of the built-in prompt",
    ),
    checkpointer: z
      .custom<Partial<BaseCheckpointSaver> | null>()
      .refine((saver) => saver?.getTuple, "must be a LangGraph checkpointer"),
    callbacks: z.custom(
      (given) => Array.isArray(given) || (isRecord(given) && "handlers" in given),
      "must be a list of LangChain callback handlers",
    ),
    home: z.string().min(1),
    env: z.custom(isRecord, "must be an object"),
    settings: z.custom(isRecord, "must be an object"),
  })
  .partial();

/** A misspelt option would otherwise leave its default in force, unnoticed. */
export function checkOptions<Schema extends z.ZodObject>(
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const checked = schema.safeParse(options);
  if (checked.success) return checked.data;
  const known = Object.keys(schema.shape).join(", ");
  throw new HelpdeskError(
    "configuration",
    `${z.prettifyError(checked.error)}\nThe options are ${known}.`,
  );
}
