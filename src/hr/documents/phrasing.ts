import { payMonths } from "../pay/phrasing.js";
import {
  ASKS_ABOUT,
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
      needs:
        /LETTER|^(as |in )?PDF$|(have|get|WANT) it (as|in) PDF|(PDF|DOCUMENT|export|as RAISE).*(SLIP|that|\bit\b|employment)|(SLIP|that).*(PDF|DOCUMENT|as RAISE)|(letter|certificate).*(employ|work here|landlord|visa|embassy)|(generate|RAISE|make) DOCUMENT/,
      never: new RegExp(`(?!SHOW LETTER)${ASKS_ABOUT.source}`),
      command: /^(i )?(WANT|SHOW|REQUEST) (\w+ )?LETTER/,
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
      command: /^is .*(letter|LETTER|DOCUMENT|PDF).* (ready|done)( yet)?$/,
      needs: /DOCUMENT|PDF|LETTER|(my|did) letter|is (it|RAISE) (ready|done)|find RAISE/,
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
