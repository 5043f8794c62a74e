import type { Summary, TaskResult } from "./summary.js";

const SHOWN_OF_AN_ANSWER = 300;

/** One line for a task, and under it what went wrong in its first failed trial. */
export function describeResult({ id, trials }: TaskResult): string {
  const passes = trials.filter(({ passed }) => passed).length;
  const count = trials.length > 1 ? ` (${passes} of ${trials.length} trials passed)` : "";
  const failed = trials.find(({ passed }) => !passed);
  if (!failed) return `pass ${id}`;
  const transcript = failed.exchanges.flatMap(({ user, calls, answer }) => [
    `> ${user}`,
    ...calls.map(
      ({ name, args, result }) =>
        `  ${name} ${JSON.stringify(args)}: ${result.ok ? "ok" : result.code}`,
    ),
    `< ${answer.replace(/\s+/g, " ").slice(0, SHOWN_OF_AN_ANSWER)}`,
  ]);
  return [`FAIL ${id}${count}`, ...transcript, ...failed.problems].join("\n     ");
}

export function describeSummary(model: string, summary: Summary): string {
  const { tasks, k, passed, pass1, passK, turns, fallbacks, perTurn } = summary;
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const lines = [
    `Model        ${model}`,
    `pass^1       ${percent(pass1)}`,
    `pass^k       ${percent(passK)} (k = ${k}: ${passed} of ${tasks} tasks)`,
    `Round trips  ${perTurn.roundTrips.toFixed(2)} a turn`,
    `Tokens       ${Math.round(perTurn.inputTokens)} in and ${Math.round(perTurn.outputTokens)} out a turn`,
  ];
  if (fallbacks > 0) {
    lines.push(
      `The model failed in ${fallbacks} of ${turns} turns, which count as failures. Run hrdesk doctor.`,
    );
  }
  return lines.join("\n");
}
