import { clip, oneLine } from "../../common/text.js";
import { filled, type Filler, type Phrasebook } from "../phrasing.js";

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
    },
  };
}

const fillQuery: Filler = ({ text }) => filled({ query: clip(oneLine(text), 1000) });
