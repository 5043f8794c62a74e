// Model-written questions, and the handbooks that they are about.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { loadConfig } from "../../src/app/config.js";
import { type Core, openCore } from "../../src/app/core.js";
import { importPolicies } from "../../test/support/handbook.js";
import { freshEnv } from "../../test/support/home.js";

export interface PolicyQuestion {
  /** `demo-<country>`, IN or US for the two public handbooks, or a folder beside the questions. */
  handbook: string;
  question: string;
  /** Undefined when the handbook does not cover the question. */
  fact: RegExp | undefined;
}

const PUBLIC: Record<string, string> = { IN: "india", US: "us" };

/** `set` names a file here, or a folder that holds questions.tsv and its handbooks. */
export function readQuestions(set: string): PolicyQuestion[] {
  const file = set.includes("/")
    ? join(set, "questions.tsv")
    : new URL(`policy-questions-${set}.tsv`, import.meta.url);
  const rows = parse(readFileSync(file), { delimiter: "\t", quote: false, from: 2 }) as string[][];
  return rows.map(([handbook = "", question = "", fact]) => ({
    handbook,
    question,
    fact: fact ? new RegExp(fact) : undefined,
  }));
}

/** The demo company with that handbook, embedded, and the country whose people ask about it. */
export async function openWithHandbook(
  handbook: string,
  folders: { public: string; set: string },
  selection: object = {},
): Promise<{ core: Core; country: string }> {
  const core = await openCore(loadConfig({ env: await freshEnv(), settings: { selection } }));
  const country = /^demo-(\w+)$/.exec(handbook)?.[1];
  if (!country) {
    await core.database.sql.deleteFrom("policy_documents").execute();
    const known = PUBLIC[handbook];
    await importPolicies(core, known ? join(folders.public, known) : join(folders.set, handbook));
  }
  await core.hr().policies.embedAhead();
  return { core, country: country ?? "IN" };
}

export function byHandbook(questions: readonly PolicyQuestion[]): [string, PolicyQuestion[]][] {
  return [...new Set(questions.map(({ handbook }) => handbook))].map((name) => [
    name,
    questions.filter(({ handbook }) => handbook === name),
  ]);
}
