import { randomUUID } from "node:crypto";
import { HumanMessage } from "@langchain/core/messages";
import { loadConfig } from "../../src/app/config.js";
import { openCore } from "../../src/app/core.js";
import { openHelpdesk } from "../../src/app/helpdesk.js";
import { openToolbox } from "../../src/app/toolbox.js";
import { callerOf } from "../../src/hr/people/callers.js";
import type { Turn } from "../../src/index.js";
import { readThread } from "../../src/offline/thread.js";
import { importPolicies } from "../../test/support/handbook.js";
import { freshEnv } from "../../test/support/home.js";
import type { Conversation, Message, Seen } from "./grade.js";

export type Company = Awaited<ReturnType<typeof openCompany>>;

/** The demo company, with another handbook if one is named. */
export async function openCompany(handbook?: string) {
  const core = await openCore(loadConfig({ env: await freshEnv() }));
  if (handbook) {
    await core.database.sql.deleteFrom("policy_documents").execute();
    await importPolicies(core, handbook, {});
    // As a real import does. Otherwise the first questions would be searched by words alone.
    await core.hr().policies.embedAhead();
  }
  const desk = await openHelpdesk(core);
  const { offline, catalogue } = openToolbox(core);

  return {
    async see({ text, as }: Message): Promise<Seen> {
      const turn = await desk.ask(text, { as });
      const user = await callerOf(core, as);
      const audience = { user, tools: await catalogue.toolsFor(user) };
      const messages = [new HumanMessage(text)];
      const reply = await (await offline.modelFor(audience)).invoke(messages);
      const { awaiting } = readThread([...messages, reply]).current.plan ?? {};
      const reads = await offline.predictReads(messages, audience);
      return {
        turn,
        askedAbout: awaiting?.question ? awaiting.tools : [],
        prefetchedPay: reads
          .map(({ name }) => name)
          .filter((name) =>
            audience.tools.some((tool) => tool.name === name && tool.sensitivity === "personal"),
          ),
      };
    },
    async converse({ as, turns }: Conversation): Promise<Turn> {
      const threadId = randomUUID();
      let last: Turn | undefined;
      for (const text of turns) {
        const approvals = last?.pending.map(({ id }) => [id, "approve"] as const) ?? [];
        if (text !== "[approve]") last = await desk.ask(text, { as, threadId });
        else if (approvals.length > 0)
          last = await desk.resume({ threadId, as, decisions: Object.fromEntries(approvals) });
      }
      return last!;
    },
    close: () => desk.close(),
  };
}
