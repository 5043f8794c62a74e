import type { Fields } from "../../common/json.js";
import type { Filled, Utterance } from "../../pipeline/tool.js";
import { asMeant, lastMeant } from "../corrections.js";
import {
  forMonths,
  monthsDrafted,
  payMonthShown,
  payMonths,
  payMonthsNext,
} from "../pay/phrasing/questions.js";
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
      revise: reviseDocument,
      next: {
        tool: "get_document",
        question: "Shall I check whether it is ready?",
        when: () => true,
      },
      refuse,
      cannotAnswer: async (text) => (OTHER_LETTER.test(text) ? ONLY_TWO_KINDS : undefined),
    },
    get_document: {
      title: "fetch it when it is ready",
      fill: fillDocumentId,
    },
  };
}

const DOCUMENT = numbered("DOC", "document");

const LETTER_KIND = "resignation|cover|apology|appreciation|recommendation|relieving|offer";
const OTHER_LETTER = new RegExp(
  `^(?!.*(?:employment|salary|slip|stub)).*(?:(?:${LETTER_KIND}) letter|letter of (?:${LETTER_KIND}))`,
  "i",
);
const ONLY_TWO_KINDS = "I can make only a payslip PDF or a letter that confirms your employment.";

const KINDS = {
  payslip: /slip|stub|statement/i,
  employment_letter: /letter|employment|certificate|proof/i,
};
const kindIn = (text: string): string | undefined => oneOf(asMeant(text), KINDS);

const fillDocument: Filler = (utterance) => {
  const kind = kindIn(utterance.text) ?? (payMonthShown(utterance.earlier) && "payslip");
  if (!kind) return { ask: "Which document would you like: a payslip or an employment letter?" };
  return kind === "payslip" ? forMonths(payMonths(utterance), { kind }) : filled({ kind });
};

async function reviseDocument(
  utterance: Utterance,
  draft: readonly Fields[],
): Promise<Filled | undefined> {
  const line = lastMeant(utterance.text);
  if (/\b(?:holidays?|leave|off|ready|why)\b/.test(line)) return undefined;
  const slips = draft.filter(({ kind }) => kind === "payslip");
  const kind = kindIn(line) ?? (slips.length > 0 ? "payslip" : undefined);
  const months =
    kind === "payslip" ? payMonthsNext(utterance, monthsDrafted(slips, utterance)) : undefined;
  if (!months && (!kind || draft.some((call) => call.kind === kind))) return undefined;
  const asked = (months?.length ? months : [undefined]).map((month) => ({
    kind,
    ...(month && { month }),
  }));
  return { args: /\b(?:too|also|as well|add|plus)\b/.test(line) ? [...draft, ...asked] : asked };
}

const fillDocumentId: Filler = ({ text }) => filled({ document_id: idIn(text, DOCUMENT) });
