// Random faults from the model, the provider, tools, users and MCP servers, with kill -9 among them.
// With TEST_POSTGRES_URL it runs on PostgreSQL, over a link that goes silent.
// npm run bench:run -- chaos [turns] [seed]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../src/app/config.js";
import { openRealCore } from "../src/app/core.js";
import { DEMO_PEOPLE } from "../src/hr/people/demo.js";
import { freshEnv, freshPostgres } from "../test/support/home.js";
import { openLink } from "../test/support/link.js";
import { type Body, startProvider } from "../test/support/provider.js";
import { Host } from "./chaos/host.js";
import { plansFor } from "./chaos/plans.js";
import { play, type Story } from "./chaos/user.js";

const [turns = 10_000, seed = 1] = process.argv.slice(2).map(Number);
const LANES = 24;
const TURNS_PER_THREAD = 8;
const PEOPLE = 200;

const plans = plansFor(turns, seed);
const scripts = new Map(plans.map(({ marker, script }) => [marker, [...script]]));
const provider = await startProvider(
  ({ messages }) => {
    const said = messages.findLast(
      ({ role, content }: Body) => role === "user" && !/^(You|\[Tool)/.test(content),
    );
    return scripts.get(/^plan (\w+)/.exec(said.content)?.[1] ?? "")?.shift() ?? { text: "Done." };
  },
  { keepRequests: false },
);
const postgres = process.env.TEST_POSTGRES_URL && { DATABASE_URL: await freshPostgres() };
const env = await freshEnv({ ...provider.env, ...postgres });
const link = postgres ? await openLink(postgres.DATABASE_URL) : undefined;
const core = await openRealCore(loadConfig({ env }));
const people = Array.from({ length: PEOPLE }, (_, n) => ({
  ...DEMO_PEOPLE[0],
  id: `P${n}`,
  email: null,
  manager_id: null,
}));
await core.database.sql.insertInto("employees").values(people).execute();
const effects = join(env.HRDESK_HOME, "effects");
writeFileSync(effects, "");

const host = new Host({ ...env, ...(link && { DATABASE_URL: link.url }) }, effects, link);
const stories: Story[] = [];
const problems: string[] = [];
const started = performance.now();
let threads = 0;
await Promise.all(
  Array.from({ length: LANES }, async () => {
    for (let thread = threads++; thread * TURNS_PER_THREAD < turns; thread = threads++) {
      const who = { as: `P${thread % PEOPLE}`, threadId: `thread-${thread}` };
      for (
        let n = thread * TURNS_PER_THREAD;
        n < Math.min(turns, (thread + 1) * TURNS_PER_THREAD);
        n++
      ) {
        stories[n] = await play(host, who, plans[n]);
      }
      const probe = await play(host, who, {
        marker: "probe",
        script: [],
        conduct: "approve",
        afterMs: 0,
      });
      problems.push(...probe.problems);
    }
  }),
);
const { kills, silences } = host;
await host.stop();
provider.close();

const tickets = await core.database.sql.selectFrom("tickets").select("summary").execute();
await core.close();
const written = [
  ...readFileSync(effects, "utf8").split("\n").filter(Boolean),
  ...tickets.map(({ summary }) => summary.replace("Please look at ", "")),
];
const counts = new Map<string, number>();
for (const marker of written) counts.set(marker, (counts.get(marker) ?? 0) + 1);

for (const [n, { approved, told, problems: own, log }] of stories.entries()) {
  const { marker, conduct } = plans[n];
  const count = counts.get(marker) ?? 0;
  // A user who stops their own approval in time has withdrawn it.
  const vanished = approved && told.size === 0 && conduct !== "stop";
  const found = [
    ...own,
    count > 1 && "duplicate write",
    count === 0 && (told.has("done") || vanished) && "lost write",
    ((count > 0 && !approved) || counts.has(`cut-${marker}`)) && "unconfirmed write",
    count > 0 && !told.has("done") && !told.has("unknown") && "unreported write",
  ];
  problems.push(
    ...found
      .filter(Boolean)
      .map((problem) => `${problem} (${marker}, ${conduct}): ${log.join(" › ")}`),
  );
}
problems.push(...provider.refusals.map((refusal) => `unusable thread: ${refusal}`));

const seconds = Math.round((performance.now() - started) / 1000);
console.log(
  `${turns} turns, seed ${seed}: ${written.length} writes, ${kills} kills, ${stories.filter(({ late }) => late).length} cards answered days later and ${silences} silences in ${seconds} s`,
);
for (const kind of [
  "duplicate write",
  "lost write",
  "unconfirmed write",
  "unreported write",
  "unusable thread",
  "no answer",
  "raw text",
]) {
  console.log(`${kind}: ${problems.filter((problem) => problem.startsWith(kind)).length}`);
}
for (const problem of problems.slice(0, 20)) console.error(problem);
process.exit(problems.length === 0 ? 0 : 1);
