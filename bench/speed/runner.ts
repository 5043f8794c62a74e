// One agent in a process of its own, which times each turn that it is sent.
import { AGENTS } from "./agents.js";

process.once("message", async ({ name, setup }) => {
  const ask = await AGENTS[name](setup);
  process.on("message", async ({ question, thread }) => {
    const cpu = process.cpuUsage();
    const started = performance.now();
    let waitMs: number | undefined;
    await ask(question, thread, () => (waitMs ??= performance.now() - started));
    const { user, system } = process.cpuUsage(cpu);
    if (waitMs === undefined) throw new Error(`${name} gave no answer.`);
    process.send!({ waitMs, cpuMs: (user + system) / 1000 });
  });
  process.send!("ready");
});
process.on("disconnect", () => process.exit());
