import { clip, oneLine } from "../../common/text.js";
import { filled, type Filler, type Phrasebook } from "../phrasing.js";

export function phrasebook(): Phrasebook {
  return {
    search_policies: {
      title: "search the handbook",
      fill: fillQuery,
      companion: { tool: "get_leave_balance", when: /\b(i|my)\b.*LEAVE|LEAVE.*\bi\b/ },
      needs:
        /POLICY|TERMS|SPECIAL|ENTITLED|LEAVE|HOLIDAY|KIND|PAY\b|\b(company|office|employee|insurance|bonus|harassment)\b/,
      never:
        /^(?!(do|will) you|.*(POLICY|TERMS|LEAVE|PAY|\b(work|company|office|we|business|client)\b)).*(\byour?\b|ELSEWHERE)/,
      command: /^(?!.*(TICKET|HUMAN|RAISE|CANCEL)).*POLICY/,
    },
  };
}

const fillQuery: Filler = ({ text }) => filled({ query: clip(oneLine(text), 1000) });
