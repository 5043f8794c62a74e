import type { Fields } from "../../common/json.js";
import { clip, oneLine } from "../../common/text.js";
import { withoutShorthand } from "../corrections.js";
import { filled, type Filler, type Phrasebook } from "../phrasing.js";
import type { Answer } from "./policy.js";
import { quoteBriefly } from "./quoting.js";

export function phrasebook(): Phrasebook {
  return {
    search_policies: {
      title: "search the handbook",
      readsStory: true,
      fill: fillQuery,
      companion: {
        tool: "get_leave_balance",
        when: /^(?=.*\b(i|my)\b).*\b(leave|vacation|pto|(time|days?) off)\b/i,
      },
      answer: briefly,
    },
  };
}

const LONGEST_QUERY = 1000;

const fillQuery: Filler = async ({ text }) => {
  const lines = text.split("\n").filter((line) => line.trim());
  const question =
    lines.length > 1
      ? (await import("./follow-up.js")).standingQuestion(lines.map(withoutShorthand))
      : text;
  return filled({ query: clip(oneLine(question), LONGEST_QUERY) });
};

/** A result that was cut to fit, or stored by an earlier release, may lack its excerpts. */
function briefly(result: Fields): string | undefined {
  const { results = [], excerpts = [] } = result as Partial<Answer>;
  const isWhole = excerpts.length > 0 && excerpts.length <= results.length;
  return isWhole ? quoteBriefly({ results, excerpts }) : undefined;
}
