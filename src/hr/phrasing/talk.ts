import { escapeMarkdown } from "../../common/text.js";
import type { Talk } from "../../offline/domain.js";
import type { Caller } from "../../pipeline/tool.js";
import { BARE_REPLIES, FAREWELLS, GREETINGS, HELP, THANKS } from "./examples/small-talk.js";
import type { Phrasebook } from "./guides/guide.js";

const firstName = ({ name }: Caller): string => name.split(" ")[0] ?? "";

const SMALL_TALK: readonly Talk[] = [
  {
    examples: GREETINGS,
    needs:
      /^(hi|hello|hey|hiya|howdy|namaste|good (morning|afternoon|evening)|how (is it going|are you))( \w+){0,4}$/,
    reply: (user) =>
      `Hello, ${escapeMarkdown(firstName(user))}. Ask me about your leave, pay, holidays or company policy.`,
    pleasantry: true,
  },
  {
    examples: THANKS,
    needs: /\b(thank|cheer|appreciated)\b|^(ok|okay|great|perfect|cool|got it|that help)$/,
    never: /^REPLY|\bsay\b/,
    reply: () => "You are welcome. Ask me whenever you need anything else.",
    pleasantry: true,
  },
  {
    examples: FAREWELLS,
    needs: /bye|^SHOW you|good night|all for now|nice day/,
    reply: () => "Goodbye, and take care.",
    pleasantry: true,
  },
  {
    examples: BARE_REPLIES,
    needs: /^(yes|yeah|sure|no|no thank|never mind|CANCEL)$/,
    reply: () => "Nothing is waiting for your answer just now. What would you like to do?",
    pleasantry: true,
  },
  {
    examples: HELP,
    needs:
      /^(i WANT )?help( me)?$|help( me)?( with)?$|(who|what) are you|are you bot|your feature|you (do|REPLY)$|i ask( you)?$|what do$|this work$|^(SHOW )?(option|menu)$/,
    never: /not help/,
    reply: () => "I am the HR helpdesk. I can:",
    listsAbilities: true,
  },
];

const RESTRICTED = {
  decide_leave: "Only a person's manager, or HR, can approve or reject leave.",
  who_is_out: "Only managers and HR can see who is out.",
  list_team_requests: "Only managers and HR can see other people's leave requests.",
  close_ticket: "Only HR can close a ticket. You can reply on yours to say that it is settled.",
};

/** Small talk, and what to tell those who ask for a tool that their role lacks. */
export function talkFor(phrasebook: Phrasebook): Talk[] {
  const refusals = Object.entries(RESTRICTED).flatMap(([without, words]): Talk[] => {
    const phrase = phrasebook[without];
    if (!phrase) return [];
    const { examples, needs } = phrase;
    // With no team, "pending requests" can only be one's own.
    const never =
      without === "list_team_requests" ? /^(?!.*(TEAM|APPROVE\b))|my LEAVE/ : phrase.never;
    return [{ without, examples, needs, ...(never && { never }), reply: () => words }];
  });
  return [...SMALL_TALK, ...refusals];
}
