import { latest } from "../../common/text.js";
import {
  filled,
  type Filler,
  type Limit,
  noArguments,
  type Phrasebook,
  type Refusal,
} from "../phrasing.js";
import { answerProfile, reviseProfile } from "./answers.js";

export function phrasebook(refuse: Refusal, cannotAnswer: Limit): Phrasebook {
  return {
    get_my_profile: {
      title: "show your details and your manager",
      fill: noArguments,
      revise: reviseProfile,
      answer: answerProfile,
      refuse,
      cannotAnswer,
    },
    remember_preference: {
      title: "remember a preference",
      fill: fillPreference,
    },
    forget_preference: {
      title: "forget one",
      fill: fillForgotten,
    },
  };
}

const LANGUAGE =
  /\b(english|hindi|marathi|tamil|telugu|kannada|malayalam|bengali|gujarati|punjabi|urdu|spanish|french|german|italian|portuguese|dutch|polish|welsh|swedish|russian|ukrainian|turkish|arabic|hebrew|chinese|mandarin|japanese|korean|vietnamese|tagalog|indonesian)\b/i;

const NAMED = [
  /\b(?:my|remember(?: that)?|preference:) (?:my )?(?:preferred )?((?:(?!my |that )\p{L}+ ){0,2}?\p{L}+?)(?: preference)? ?(?: is| are|=) ?(.+)/iu,
  /\b(?:set|change|update) my (?:preferred )?([\p{L} ]+?)(?: preference)? to (.+)/iu,
];

function preferenceIn(line: string): { name: string; value: string } | undefined {
  const text = line.replace(/(,? please| from now on)?[.!?]*$/i, "");
  const [, name, value] = NAMED.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  if (name && value) return { name: name.toLowerCase(), value };
  const called = /\b(?:call me|be called|go by) (.+)/i.exec(text)?.[1];
  if (called) return { name: "name", value: called };
  const language = LANGUAGE.exec(text)?.[1];
  if (language) return { name: "language", value: language };
  const liked = /\b(?:prefer|i like|preference for|always use) (.+)/i.exec(text)?.[1];
  return liked ? { name: topicOf(liked) ?? "style", value: liked } : undefined;
}

function topicOf(text: string): string | undefined {
  if (LANGUAGE.test(text)) return "language";
  if (/\bdates?\b/i.test(text)) return "date format";
  if (/\bclock\b/i.test(text)) return "time format";
  return /\b(answers|replies|bullet)/i.test(text) ? "style" : undefined;
}

const fillPreference: Filler = ({ text }) => {
  const preference = latest(text, preferenceIn);
  return preference
    ? filled(preference)
    : { ask: 'What should I remember? Say, for example, "my language is Hindi".' };
};

const fillForgotten: Filler = ({ text, user, earlier }) => {
  const said = text.split("\n").at(-1)?.toLowerCase() ?? "";
  const kept = Object.entries(user.profile).flatMap(([key, value]) =>
    key.startsWith("preferred ")
      ? { name: key.slice("preferred ".length), value: value.toLowerCase() }
      : [],
  );
  const named = kept.find(({ name, value }) => said.includes(name) || said.includes(value))?.name;
  if (named) return filled({ name: named });
  if (/\b(all|everything|preferences|settings|what (you|i))\b/.test(said)) return filled();
  const name =
    /\bmy (?:preferred )?([\p{L} ]+?)(?: preference)?\W*$/u.exec(said)?.[1] ??
    topicOf(said) ??
    earlier.findLast((call) => call.name === "remember_preference")?.args.name;
  return name
    ? filled({ name })
    : { ask: 'Which preference should I forget? Name it, or say "all".' };
};
