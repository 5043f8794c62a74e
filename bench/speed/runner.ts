// One agent in a process of its own, which times each turn that it is sent.
import { AGENTS, type Ask, type Setup, type Shown } from "./agents.js";

export interface Timing {
  waitMs: number;
  cpuMs: number;
  /** The results that a user would have been shown in words, and when. */
  shown: (Shown & { ms: number })[];
}

process.once(
  "message",
  async ({ name, setups }: { name: keyof typeof AGENTS; setups: Setup[] }) => {
    const asks = new Map<string, Ask>();
    for (const setup of setups) asks.set(setup.as, await AGENTS[name](setup));
    process.on("message", async ({ question, as, thread }) => {
      const cpu = process.cpuUsage();
      const started = performance.now();
      const shown: Timing["shown"] = [];
      let waitMs: number | undefined;
      await asks.get(as)!(question, thread, {
        token: () => (waitMs ??= performance.now() - started),
        result: (result) => shown.push({ ...result, ms: performance.now() - started }),
      });
      const { user, system } = process.cpuUsage(cpu);
      if (waitMs === undefined) throw new Error(`${name} gave no answer.`);
      process.send!({ waitMs, cpuMs: (user + system) / 1000, shown } satisfies Timing);
    });
    process.send!("ready");
  },
);
process.on("disconnect", () => process.exit());
