import { readFileSync } from "node:fs";
import { packageFile } from "../../common/package-file.js";
import { escapeMarkdown } from "../../common/text.js";
import type { Domain, Talk, Vocabulary } from "../../offline/domain.js";
import type { Caller } from "../../pipeline/tool.js";
import { datesSaid } from "../calendar/phrasing.js";
import type { Deps } from "../capability.js";
import { capabilities, type Hr, type HrSettings } from "../index.js";
import { accountOf } from "../leave/account.js";
import { withPlainLeave } from "../leave/phrasing/leave-type.js";
import { leaveDeps } from "../leave/store.js";
import type { Phrasebook } from "../phrasing.js";

/** Ties a question, in concepts, to the workplace. */
const ABOUT_WORK =
  /^(?!.*ELSEWHERE)(should i|do i (have|WANT) to|AMOUNT (\w+ )?can i)\b|TERMS|SPECIAL|TEAM|\b(LEAVE|company|employer|employee|(the|our) office|colleague|coworker|client|project|hired|applicant|candidate|trainee|intern|firm|management|login|my (job|role)|paid day|my lead|(at|for|from) work|work (time|trip|laptop|phone|e?mail)|(you|who) PAY)\b/;

/** HR, as the subject of the offline model. */
export function hrDomain(deps: Deps<HrSettings>, hr: Hr): Domain {
  const leave = leaveDeps(deps);
  const guides: Phrasebook = Object.assign(
    {},
    ...Object.values(hr).map((each) => "phrasebook" in each && each.phrasebook),
  );
  const examples = readExamples([
    "offline/examples.txt",
    ...capabilities.flatMap((each) => each.examples ?? []),
  ]);
  return {
    vocabulary: JSON.parse(readData("offline/vocabulary.json")) as Vocabulary,
    guides,
    examples,
    talk: talkFor(guides, examples),
    offTopic: examples.off_topic ?? [],
    outOfScope:
      "I did not find an answer to that. I can help with leave, pay, holidays, company policy and HR tickets.",
    lookup: {
      tool: "search_policies",
      onTopic: ABOUT_WORK,
      async covers(text, { profile }) {
        const search = await hr.policies.library.indexFor(profile.country);
        return Boolean((await search?.(text.slice(0, 1000)))?.length);
      },
    },
    handOff: {
      tool: "raise_ticket",
      transcript: "conversation",
      question: "Shall I raise a ticket with HR?",
      advised: /\b(raise_ticket|(a|payroll|leave) ticket)\b/,
    },
    async inCommonWords(text, user) {
      return withPlainLeave(text, (await accountOf(leave, user.id)).types);
    },
    async datesIn(text, user) {
      const dates = await datesSaid(leave, text, user);
      return dates && "start" in dates ? [...new Set([dates.start, dates.end])] : [];
    },
  };
}

function readData(file: string): string {
  return readFileSync(packageFile("src", "hr", file), "utf8");
}

/** A `[name]` line opens a section, and each line under it is an example. `#` begins a comment. */
function readExamples(files: readonly string[]): Domain["examples"] {
  const sections = files.flatMap((file) => readData(file).split(/^\[/m).slice(1));
  return Object.fromEntries(
    sections.map((section) => {
      const [heading = "", ...lines] = section.split("\n").map((line) => line.trim());
      return [heading.slice(0, -1), lines.filter((line) => line && !line.startsWith("#"))];
    }),
  );
}

const firstName = ({ name }: Caller): string => name.split(" ")[0] ?? "";

const SMALL_TALK: readonly (Omit<Talk, "examples"> & { section: string })[] = [
  {
    section: "greeting",
    needs:
      /^(hi|hello|hey|hiya|howdy|namaste|good (morning|afternoon|evening)|how (is it going|are you))( \w+){0,4}$/,
    reply: (user) =>
      `Hello, ${escapeMarkdown(firstName(user))}. Ask me about your leave, pay, holidays or company policy.`,
    pleasantry: true,
  },
  {
    section: "thanks",
    needs: /\b(thank|cheer|appreciated)\b|^(ok|okay|great|perfect|cool|got it|that help)$/,
    never: /^REPLY|\bsay\b/,
    reply: () => "You are welcome. Ask me whenever you need anything else.",
    pleasantry: true,
  },
  {
    section: "farewell",
    needs: /bye|^SHOW you|good night|all for now|nice day/,
    reply: () => "Goodbye, and take care.",
    pleasantry: true,
  },
  {
    section: "bare_reply",
    needs: /^(yes|yeah|sure|no|no thank|never mind|CANCEL)$/,
    reply: () => "Nothing is waiting for your answer just now. What would you like to do?",
    pleasantry: true,
  },
  {
    section: "help",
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
function talkFor(phrasebook: Phrasebook, examples: Domain["examples"]): Talk[] {
  const refusals = Object.entries(RESTRICTED).flatMap(([without, words]): Talk[] => {
    const phrase = phrasebook[without];
    if (!phrase) return [];
    const { needs } = phrase;
    // With no team, "pending requests" can only be one's own.
    const never =
      without === "list_team_requests" ? /^(?!.*(TEAM|APPROVE\b))|my LEAVE/ : phrase.never;
    return [
      {
        without,
        examples: examples[without] ?? [],
        needs,
        ...(never && { never }),
        reply: () => words,
      },
    ];
  });
  return [
    ...SMALL_TALK.map((talk) => ({ ...talk, examples: examples[talk.section] ?? [] })),
    ...refusals,
  ];
}
