import { randomUUID } from "node:crypto";
import { GOING_IN_CIRCLES, NO_ANSWER } from "../agent/closing.js";
import type { Turn } from "../agent/turn.js";
import { configuredModel } from "../app/agent.js";
import type { Config } from "../app/config.js";
import type { Core } from "../app/core.js";
import { type Helpdesk, openHelpdesk } from "../app/helpdesk.js";
import { changesBetween, setUp, takeSnapshot, withFreshCompany } from "./company.js";
import { gradeAnswer, gradeWrites, type Seen } from "./grade.js";
import type { Task, TaskTurn } from "./tasks.js";

const MAX_CONFIRMATIONS = 4;

export type Agent = Pick<Helpdesk, "ask" | "resume">;

export interface TrialOptions {
  config: Config;
  /** Builds the agent to grade. Default: hrdesk. */
  subject?: (core: Core) => Promise<Agent>;
  signal?: AbortSignal | undefined;
}

export interface Exchange extends Seen, Pick<Turn, "calls" | "usage" | "stopped"> {
  user: string;
  /** The configured model failed, and the offline one answered. */
  fellBack: boolean;
  problems: string[];
}

export interface Trial {
  passed: boolean;
  problems: string[];
  exchanges: Exchange[];
}

export interface TaskResult {
  id: string;
  trials: Trial[];
}

interface Conversation {
  agent: Agent;
  expectsModel: boolean;
  thread: { as: string; threadId: string; signal: AbortSignal | undefined };
}

/** Plays one task once, on a company of its own, and grades it. */
export function runTrial(task: Task, options: TrialOptions): Promise<Trial> {
  const { config, subject = openHelpdesk, signal } = options;
  return withFreshCompany(config, async (core) => {
    const before = await setUp(core, task);
    const conversation: Conversation = {
      agent: await subject(core),
      expectsModel: configuredModel(config.env) !== undefined,
      thread: { as: task.as, threadId: randomUUID(), signal },
    };
    const exchanges: Exchange[] = [];
    for (const turn of task.turns) exchanges.push(await play(turn, conversation));
    const changes = changesBetween(before, await takeSnapshot(core.database));
    const problems = [
      ...exchanges.flatMap((exchange, index) =>
        exchange.problems.map((problem) => `Turn ${index + 1}: ${problem}`),
      ),
      ...gradeWrites(task.writes, changes),
    ];
    return { passed: problems.length === 0, problems, exchanges };
  });
}

async function play(turn: TaskTurn, conversation: Conversation): Promise<Exchange> {
  const { agent, thread, expectsModel } = conversation;
  let last = await agent.ask(turn.user, thread);
  const steps = [last];
  while (last.pending.length > 0 && steps.length <= MAX_CONFIRMATIONS) {
    const decisions = Object.fromEntries(last.pending.map(({ id }) => [id, turn.confirm]));
    last = await agent.resume({ ...thread, decisions });
    steps.push(last);
  }
  const seen: Seen = {
    answer: steps.flatMap(({ answer }) => answer || []).join("\n\n"),
    confirmations: steps.flatMap(({ pending }) => pending.map(({ description }) => description)),
  };
  const { calls, usage, stopped } = last;
  // What code answers in place of an untrue reply is graded like any other answer.
  const fellBack = expectsModel && stopped < 2 && steps.some(({ offline }) => offline);
  const problems = fellBack
    ? ["The model failed, and the offline one answered."]
    : [...unfinished(last), ...gradeAnswer(turn, seen)];
  return { user: turn.user, ...seen, calls, usage, stopped, fellBack, problems };
}

/** hrdesk's own apology is no answer, though it reads like a refusal. */
function unfinished({ pending, answer }: Turn): string[] {
  if (pending.length > 0) return ["The agent kept asking for confirmation."];
  const gaveUp = [NO_ANSWER, GOING_IN_CIRCLES].some((apology) => answer.includes(apology));
  return gaveUp ? ["The agent gave up."] : [];
}

/** Finds a task that cannot be run before a model is paid for the others. */
export async function checkTasks(tasks: readonly Task[], options: TrialOptions): Promise<void> {
  for (const task of tasks) {
    options.signal?.throwIfAborted();
    await withFreshCompany(options.config, (core) => setUp(core, task));
  }
}

export async function runTask(task: Task, k: number, options: TrialOptions): Promise<TaskResult> {
  const trials: Trial[] = [];
  while (trials.length < k) trials.push(await runTrial(task, options));
  return { id: task.id, trials };
}
