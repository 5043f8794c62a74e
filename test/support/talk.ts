import { randomUUID } from "node:crypto";
import type { Helpdesk, Turn } from "../../src/index.js";

/** One person's thread. `confirm` and `decline` settle whatever the last turn left pending. */
export function talkTo(desk: Helpdesk, as = "E1042") {
  const threadId = randomUUID();
  let last: Turn;
  const decide = async (decision: "approve" | "reject") => {
    const decisions = Object.fromEntries(last.pending.map(({ id }) => [id, decision]));
    return (last = await desk.resume({ threadId, as, decisions }));
  };
  return {
    async say(...messages: string[]) {
      for (const message of messages) last = await desk.ask(message, { as, threadId });
      return last;
    },
    confirm: () => decide("approve"),
    decline: () => decide("reject"),
  };
}

/** What a turn ran, and then what it waits to run. */
export function callsIn({ calls, pending }: Turn) {
  return [...calls, ...pending].map(({ name, args }) => [name, args]);
}
