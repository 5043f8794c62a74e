import { oneLine } from "../../text/lines.js";
import { guideOf, toolNamed } from "./domain.js";
import { planFor } from "./planner.js";
import type { Scene } from "./scene.js";
import type { Call, Outcome, Plan } from "./thread.js";
import { wordOutcome } from "./wording.js";

export interface Response {
  text: string;
  calls: Call[];
  /** What is left for later in the turn, and for the next one. */
  plan: Plan;
}

/** The next reply of a turn: reads in silence, a write with what is known so far, or the answer. */
export async function respond(scene: Scene): Promise<Response> {
  const plan = scene.thread.current.plan ?? remainderOf(scene, await planFor(scene));
  const [first] = plan.calls;
  const outcomes = untold(scene);
  const told = outcomes.flatMap((outcome) => {
    const tool = toolNamed(scene.tools, outcome.name);
    return tool ? wordOutcome(tool, outcome) : [];
  });
  if (!first) {
    const ending = plan.awaiting
      ? plan
      : { ...plan, ...nextStep(scene, outcomes.at(-1), plan, told) };
    return {
      text: paragraphs([...told, ...ending.remarks]) || "Done.",
      calls: [],
      plan: { ...ending, remarks: [] },
    };
  }

  const writing = isWrite(scene, first);
  const end = plan.calls.findIndex((call) => isWrite(scene, call) !== writing);
  const calls = plan.calls.slice(0, end < 0 ? undefined : end);
  const prefaces = calls.map(({ name }) => scene.domain.guides[name]?.preface);
  const text = writing ? paragraphs([...told, ...prefaces]) : "";
  return { text, calls, plan: { ...plan, calls: plan.calls.slice(calls.length) } };
}

/** A turn taken over from a provider keeps what it has. After any write of its, none is added. */
function remainderOf(scene: Scene, plan: Plan): Plan {
  const { outcomes } = scene.thread.current;
  const wrote = outcomes.some((outcome) => isWrite(scene, outcome));
  const had = (name: string): boolean =>
    outcomes.some(
      (outcome) =>
        outcome.name === name && (outcome.result.ok || outcome.result.code !== "invalid_arguments"),
    );
  const calls = plan.calls.filter((call) => !had(call.name) && !(wrote && isWrite(scene, call)));
  const puzzled = plan.awaiting && !plan.awaiting.question && untold(scene).length > 0;
  return wrote || puzzled ? { calls, remarks: [] } : { ...plan, calls };
}

/** Results not yet worded, less a provider's slips that were put right. */
function untold({ thread, tools, domain }: Scene): Outcome[] {
  return thread.current.outcomes.filter(({ name, result, told }, at, all) => {
    const corrected =
      !result.ok &&
      result.code === "invalid_arguments" &&
      all.slice(at + 1).some((later) => later.name === name);
    return !told && !corrected && toolNamed(tools, name) && !domain.ignored.includes(name);
  });
}

/** What a "yes" would do now: the step that follows a success, or a hand-off after a dead end. */
function nextStep(
  { domain, tools, thread }: Scene,
  last: Outcome | undefined,
  plan: Plan,
  told: string[],
): Partial<Plan> {
  const tool = last && toolNamed(tools, last.name);
  if (!tool || tool.sensitivity === "confidential" || tool.name === domain.handOff.tool) return {};
  const { result } = last;
  const deadEnd = result.ok
    ? tool.name === domain.lookup.tool
    : result.code === "internal" || domain.handOff.advised.test(result.hint);
  const sequel = guideOf(domain, tool)?.next;
  const next = deadEnd ? domain.handOff : result.ok && sequel?.when(result) && sequel;
  if (!next || !toolNamed(tools, next.tool)) return {};
  const unasked = !told.at(-1)?.endsWith("?") && !(deadEnd && result.ok);
  return {
    remarks: unasked ? [...plan.remarks, next.question] : plan.remarks,
    awaiting: { tools: [next.tool], text: deadEnd ? oneLine(thread.current.text) : "" },
  };
}

function isWrite({ tools }: Scene, { name }: Call): boolean {
  return toolNamed(tools, name)?.effect === "write";
}

function paragraphs(texts: readonly (string | undefined)[]): string {
  return [...new Set(texts)].filter(Boolean).join("\n\n");
}
