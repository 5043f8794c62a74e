import { interrupt } from "@langchain/langgraph";
import { z } from "zod";
import type { Fields } from "../common/json.js";
import type { JsonSchema } from "../pipeline/schema.js";

/** A write that waits for confirmation or, with `schema`, a tool that waits for an answer. */
export interface Pending {
  id: string;
  name: string;
  args: Fields;
  description: string;
  schema?: JsonSchema;
}

export const decisionSchema = z.object({
  type: z.enum(["approve", "reject"]),
  /** The answer, when the pending call has a `schema`. */
  content: z
    // The checkpointer gives the key "lc" a meaning of its own.
    .record(
      z.string().refine((key) => key !== "lc"),
      z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]),
    )
    .optional(),
});

export type Decision = z.infer<typeof decisionSchema>;

/** The shape that LangChain's chat UIs know. */
export interface Interruption {
  actionRequests: Pending[];
  reviewConfigs: { actionName: string; allowedDecisions: Decision["type"][] }[];
}

/** Pauses the run until each pending call has a decision. Any other answer is refused. */
export function decide(actionRequests: Pending[]): Decision[] {
  const interruption: Interruption = {
    actionRequests,
    reviewConfigs: actionRequests.map(({ name }) => ({
      actionName: name,
      allowedDecisions: ["approve", "reject"],
    })),
  };
  const responseSchema = z.object({
    decisions: z.array(decisionSchema).length(actionRequests.length),
  });
  return (interrupt(interruption, { responseSchema }) as z.infer<typeof responseSchema>).decisions;
}
