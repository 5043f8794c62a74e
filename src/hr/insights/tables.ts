import { plain, type TableRules } from "../../db/personal-data.js";
import type { Tables } from "../../db/tables.js";

// What HR's dashboard counts. No row holds a person, a question or a time of day.

declare module "../../db/tables.js" {
  interface Tables {
    insight_turns: {
      /** A digest that only the asker's own page can make again, to rate the answer. */
      id: string;
      day: string;
      topic: string | null;
      outcome: "answered" | "ticket" | "unanswered";
      offline: 0 | 1;
      duration_ms: number;
      rating: "up" | "down" | null;
    };
    insight_calls: {
      id: string;
      day: string;
      tool: string;
      outcome: string;
      duration_ms: number | null;
    };
  }
}

export const tables = {
  insight_turns: { columns: plain("id", "day", "topic") },
  insight_calls: { columns: plain("id", "day", "tool", "outcome") },
} satisfies TableRules;

export type TurnRow = Tables["insight_turns"];
export type CallRow = Tables["insight_calls"];
export type Rating = TurnRow["rating"];
