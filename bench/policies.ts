// Policy search, through the whole pipeline, on model-written questions.
// npm run bench:run -- policies <folder with india/ and us/> [--set tuning|demo|<folder>] [--misses]
//   [--embeddings <url> --model <name>]
import { parseArgs } from "node:util";
import { openHelpdesk } from "../src/app/helpdesk.js";
import type { Answer } from "../src/hr/policies/policy.js";
import { quoteBriefly } from "../src/hr/policies/quoting.js";
import { byHandbook, openWithHandbook, readQuestions } from "./search/policy-questions.js";
import { EMBEDDINGS_OPTIONS, mean, selectionFor, timeEach } from "./search/support.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: "string", default: "held-out" },
    misses: { type: "boolean" },
    ...EMBEDDINGS_OPTIONS,
  },
});
const [root] = positionals;
if (!root) throw new Error("Name the folder that holds the handbooks.");

const ASKERS: Record<string, string> = { IN: "E1042", GB: "E2001", US: "E3001" };
const tally = {
  covered: 0,
  inShortAnswer: 0,
  inPassages: 0,
  refused: 0,
  uncovered: 0,
  wronglyAnswered: 0,
};
const lengths: number[] = [];

for (const [handbook, questions] of byHandbook(readQuestions(values.set))) {
  const folders = { public: root, set: values.set };
  const { core, country } = await openWithHandbook(handbook, folders, selectionFor(values));
  const desk = await openHelpdesk(core);

  async function search(query: string): Promise<Answer | undefined> {
    // One person asks every question, far faster than anyone may.
    await core.database.sql.deleteFrom("rate_limits").execute();
    const result = await desk.callTool("search_policies", { query }, { as: ASKERS[country] });
    if (!result.ok && result.code !== "not_found") throw new Error(result.error);
    return result.ok ? (result as unknown as Answer) : undefined;
  }

  const times = await timeEach(questions, async ({ question, fact }) => {
    const answer = await search(question);
    const isRight = fact ? answer?.excerpts.some((text) => fact.test(text)) : !answer;
    if (values.misses && !isRight) console.log(question, answer?.excerpts);
    if (!fact) {
      tally.uncovered++;
      if (answer) tally.wronglyAnswered++;
      return;
    }
    tally.covered++;
    if (isRight) tally.inShortAnswer++;
    if (answer?.results.some(({ heading, text }) => fact.test(`${heading} ${text}`)))
      tally.inPassages++;
    if (answer) lengths.push(quoteBriefly(answer).length);
    else tally.refused++;
  });
  console.log(`${handbook}: ${times}`);
  await desk.close();
}
console.log(tally, `A short answer has ${Math.round(mean(lengths))} characters on average.`);
