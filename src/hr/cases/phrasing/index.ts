import type { Caller } from "../../../pipeline/tool.js";
import { ASKS_ABOUT, type Phrasebook } from "../../phrasing.js";
import type { CaseDesk } from "../desk.js";
import {
  fillCaseId,
  fillCaseReaders,
  fillCaseReply,
  fillConcern,
  routeNotSetUp,
} from "./fillers.js";
import { isPlainlyConcern, soundsLikeConcern } from "./notice.js";

const SYMPATHY = "I am sorry that you are dealing with this.";

const ASKS_FOR_ANONYMITY =
  "(?!SHOW|STATUS|.*POLICY)(?=.*ANONYMOUS).*(report|complain|CASE|RAISE|whistle|(stay|remain) ANONYMOUS)";

function offerText({ settings }: CaseDesk, { id }: Caller): string {
  return settings.handlers.some((handler) => handler !== id)
    ? 'If this is about harassment, discrimination, retaliation, safety, misconduct or privacy, I can open a **confidential** case. You choose which of the named handlers read it, and can stay anonymous to them. Say "open a confidential case" if you would like that. Nothing is filed without your consent.'
    : routeNotSetUp(settings);
}

export function phrasebook(cases: CaseDesk): Phrasebook {
  return {
    report_concern: {
      title: "open a confidential case",
      fill: fillConcern(cases),
      offer: { when: soundsLikeConcern, text: (user) => offerText(cases, user) },
      needs:
        /CONFIDENTIAL|ANONYMOUS|(RAISE|report|have) (\w+ )?CASE|complain|whistle|RAISE TERMS|report.*(MANAGER|colleague|coworker|incident|misconduct)|(sensitive|ethic|private).*report/,
      never: new RegExp(
        `^(?!${ASKS_FOR_ANONYMITY})${ASKS_ABOUT.source}|ELSEWHERE|^(REPLY|add) |CASE to handle`,
      ),
      command: new RegExp(
        `^(i WANT to |yes )?(RAISE|report|make) (CONFIDENTIAL|CASE|(formal )?complaint)|^(i WANT to )?report something( but| LEAVE| without|$)|^${ASKS_FOR_ANONYMITY}`,
      ),
      isPlain: isPlainlyConcern,
      preface: `${SYMPATHY} It belongs on the confidential route, not in an ordinary ticket, and nothing is filed unless you agree. Before you do, you can say "anonymously", or "leave … out" with a handler's name.`,
      prose: true,
    },
    get_cases: {
      title: "show your cases",
      fill: fillCaseId,
      needs: /CASE|CONFIDENTIAL|my ANONYMOUS|my (complaint|TERMS)|complaint (that )?i\b|handler/,
      command: /^(SHOW |what is STATUS of |STATUS of )?CASE (\w{1,8} ?){1,8}$/,
    },
    reply_to_case: {
      title: "reply on one",
      fill: fillCaseReply,
      needs:
        /(REPLY|add|append|update|CLOSE|CANCEL|tell|message|follow up).*(CASE|handler|my complaint)/,
      never: ASKS_ABOUT,
      command: /^(REPLY|add|CLOSE) (to |on )?(my )?(CONFIDENTIAL )?CASE/,
      prose: true,
    },
    set_case_readers: {
      title: "change who reads one",
      fill: fillCaseReaders(cases),
      needs:
        /CASE|handler|my complaint|^LEAVE (\w+ ){1,3}out$|^(pass|hand) (it|this|that)( on| over)? to (?!HUMAN)/,
      never: new RegExp(
        `${ASKS_ABOUT.source}|^(REPLY|CLOSE|add (to|message|note|more|something))\\b|^(i WANT to )?(RAISE|report|make) `,
      ),
      command:
        /^(\w+ ){0,3}((pass|hand|transfer|share|forward|reassign|assign) (on |over )?(\w+ ){0,2}CASE|(LEAVE|keep|take|exclude|CANCEL) (\w+ ){1,3}(out of|off|from) (\w+ ){0,2}CASE)|^LEAVE (\w+ ){1,2}(?<!(running|ran|run) )out$|^(pass|hand) (it|this|that)( on| over)? to (?!HUMAN)/,
    },
  };
}
