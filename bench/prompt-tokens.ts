// What a turn's prompts cost with 200 tools, and whether HR questions are still offered their tool.
// npm run bench:run -- prompt-tokens <catalogues>
import { join } from "node:path";
import { loadConfig } from "../src/app/config.js";
import { openCore } from "../src/app/core.js";
import { openToolbox } from "../src/app/toolbox.js";
import { callerOf } from "../src/hr/people/callers.js";
import { createHelpdesk, type Tool } from "../src/index.js";
import { definitionOf } from "../src/models/portable-schema.js";
import { freshEnv } from "../test/support/home.js";
import { type Body, startProvider } from "../test/support/provider.js";
import { mean, readTools } from "./search/support.js";

const [root] = process.argv.slice(2);
if (!root) throw new Error("Name the folder that holds the catalogues.");

// Model-written, with the tool that each needs.
const QUESTIONS = [
  ["How many vacation days have I got left?", "get_leave_balance"],
  ["Book me off from the 12th to the 14th of October", "request_leave"],
  ["Has my time off been approved yet?", "list_leave_requests"],
  ["I no longer need next week off, please withdraw it", "cancel_leave"],
  ["When is the office closed next?", "get_holidays"],
  ["Show me last month's payslip", "get_payslip"],
  ["Why did I take home less this month?", "compare_payslips"],
  ["How much tax have I paid so far this year?", "get_year_to_date"],
  ["When do we get paid next?", "get_next_payday"],
  ["I need a letter for my landlord proving that I work here", "start_document"],
  ["Any news on the ticket I opened?", "list_tickets"],
  ["Who is my manager?", "get_my_profile"],
  ["Always answer me in Hindi", "remember_preference"],
  ["Is 2026-10-20 a working day? If not, how much earned leave do I have?", "get_leave_balance"],
  [
    "Is 2026-10-20 a working day? If not, how much earned leave do I have?",
    "company-calendar__is_working_day",
  ],
  ["What is the notice period?", "search_policies"],
] as const;

// Four characters a token, on both sides of the ratio.
const tokensOf = (value: unknown) => JSON.stringify(value).length / 4;

async function everyTool(tools: Tool[], env: Record<string, string>) {
  const core = await openCore(loadConfig({ env }));
  const all = await openToolbox(core, { tools }).catalogue.toolsFor(
    await callerOf(core, undefined),
  );
  await core.close();
  return all.filter(({ name }) => name !== "find_tools");
}

for (const catalogues of [["bfcl-live"], ["livemcpbench"], ["github-mcp", "stackone-hr"]]) {
  let request: Body;
  const provider = await startProvider((body) => {
    request = body;
    return { text: "Done." };
  });
  const env = { ...(await freshEnv()), ...provider.env };
  const builtIn = await everyTool([], env);
  const tools = catalogues
    .flatMap((name) => readTools(join(root, name)))
    .slice(0, 200 - builtIn.length);
  const all = tokensOf([...builtIn, ...tools].map(definitionOf));
  const desk = await createHelpdesk({ tools, env, settings: { agent: { prefetch: false } } });
  const [selected, unselected, missed]: [number[], number[], string[]] = [[], [], []];
  for (const [question, needed] of QUESTIONS) {
    await desk.ask(question);
    selected.push(tokensOf(request.messages) + tokensOf(request.tools));
    unselected.push(tokensOf(request.messages) + all);
    if (!request.tools.some((tool: Body) => tool.function.name === needed)) missed.push(needed);
  }
  const [ours, theirs] = [mean(selected), mean(unselected)].map(Math.round) as [number, number];
  const share = ((100 * ours) / theirs).toFixed(1);
  console.log(
    `${catalogues.join(" + ")}: ${ours} tokens against ${theirs} (${share}%); not offered:`,
    missed,
  );
  await desk.close();
  provider.close();
}
