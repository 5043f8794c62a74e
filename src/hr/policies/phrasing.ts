import type { Fields } from "../../common/json.js";
import { clip, escapeMarkdown, oneLine } from "../../common/text.js";
import type { Caller } from "../../pipeline/tool.js";
import type { Deps } from "../capability.js";
import { withoutShorthand } from "../corrections.js";
import { namesColleague } from "../people/others.js";
import { placeElsewhere } from "../people/places.js";
import { filled, type Filler, type Limit, type Phrasebook } from "../phrasing.js";
import type { Answer } from "./policy.js";
import { quoteBriefly } from "./quoting.js";

export function phrasebook(deps: Deps): Phrasebook {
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
      caveat: onlyOwnHandbook(deps),
    },
  };
}

/** The caller's own rules say what holds when they, or their family, are somewhere else. */
const WHILE_AWAY =
  /\b(?:travel\w*|trips?|visit\w*|visas?|flights?|hotels?|per diem|(?:meal|daily) allowance|expenses?|conference|clients?|relocat\w*|transfer\w*|abroad|remotely|wedding|funeral|(?:can|could|may|am|if|while|when) i|my (?:family|parents?|mother|father))\b/i;

function ownHandbook({ profile: { country } }: Caller): string {
  const name = country && new Intl.DisplayNames("en", { type: "region" }).of(country);
  return `I can read only the handbook that applies to you${name ? ` (${name})` : ""}`;
}

function onlyOwnHandbook(deps: Deps): Limit {
  return async (text, user) => {
    if (WHILE_AWAY.test(text)) return undefined;
    const place = await placeElsewhere(deps, text, user.id);
    if (place?.isAbroad)
      return `${ownHandbook(user)}, and the rules for ${escapeMarkdown(place.name)} may differ.`;
    return (await namesColleague(deps, text, user))
      ? `${ownHandbook(user)}, and a colleague's terms may differ.`
      : undefined;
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
