import { payMonths } from "../pay/phrasing.js";
import {
  filled,
  type Filler,
  idIn,
  numbered,
  oneOf,
  type Phrasebook,
  type Refusal,
} from "../phrasing.js";

export function phrasebook(refuse: Refusal): Phrasebook {
  return {
    start_document: {
      title: "make a payslip PDF or an employment letter",
      fill: fillDocument,
      next: {
        tool: "get_document",
        question: "Shall I check whether it is ready?",
        when: () => true,
      },
      refuse,
    },
    get_document: {
      title: "fetch it when it is ready",
      fill: fillDocumentId,
    },
  };
}

const DOCUMENT = numbered("DOC", "document");

const fillDocument: Filler = (utterance) => {
  const { text, earlier } = utterance;
  const shown = earlier.at(-1)?.name === "get_payslip" ? earlier.at(-1)?.result : undefined;
  const named = oneOf(text, {
    payslip: /slip|stub|statement/i,
    employment_letter: /letter|employment|certificate|proof/i,
  });
  const kind = named ?? (shown && "payslip");
  if (!kind) return { ask: "Which document would you like: a payslip or an employment letter?" };
  if (kind !== "payslip") return filled({ kind });
  return filled({
    kind,
    month: payMonths(utterance)[0] ?? (/latest|last/i.test(text) ? undefined : shown?.month),
  });
};

const fillDocumentId: Filler = ({ text }) => filled({ document_id: idIn(text, DOCUMENT) });
