import {
  type McpServer,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Fields } from "../../common/json.js";
import { describeError } from "../../common/log.js";
import { calendar } from "../../hr/calendar/index.js";
import type { PolicyDocument } from "../../hr/policies/policy.js";
import { type Offer, serveTools } from "../../mcp/serve.js";
import { CALENDAR_SERVER, type Core } from "../core.js";
import type { Toolbox } from "../toolbox.js";

const INSTRUCTIONS =
  "One employee's HR helpdesk. Take every balance, amount, date and rule from a tool, never from memory. " +
  "A result with ok: false has a hint that says what to do next. Ask before any tool that writes.";
const MARKDOWN = "text/markdown";

type ServerFactory = (caller: Offer["caller"]) => McpServer;

export function calendarServer(core: Core, pipeline: Offer["pipeline"]): ServerFactory {
  const tools = calendar.open(core).serverTools;
  const instructions = "Holidays and working days on the caller's own company calendar.";
  return (caller) => serveTools({ name: CALENDAR_SERVER, instructions, tools, pipeline, caller });
}

export function hrServer(core: Core, { builtIn, pipeline }: Toolbox): ServerFactory {
  const policies = core.hr().policies.library;
  // The SDK sends an exception's message to the client, and a database's may name its host.
  const concealed = (error: unknown): never => {
    core.log.error({ cause: describeError(error) }, "The policies could not be read");
    throw new Error("The policies cannot be read right now.");
  };
  return (caller) => {
    const server = serveTools({
      name: "hrdesk",
      instructions: INSTRUCTIONS,
      tools: builtIn,
      pipeline,
      caller,
    });
    offerPolicies(server, async () =>
      policies.applyingIn((await caller(undefined)).profile.country).catch(concealed),
    );
    for (const [name, { text, ...about }] of Object.entries(PROMPTS)) {
      server.registerPrompt(name, about, (args) => ({
        messages: [{ role: "user", content: { type: "text", text: text(args) } }],
      }));
    }
    return server;
  };
}

function offerPolicies(server: McpServer, applying: () => Promise<PolicyDocument[]>): void {
  const template = new ResourceTemplate("hrdesk://policies/{country}/{source}", {
    list: async () => ({
      resources: (await applying()).map((policy) => ({ uri: uriOf(policy), name: policy.source })),
    }),
  });
  const about = {
    description: "A company policy that applies to this employee.",
    mimeType: MARKDOWN,
  };
  server.registerResource("policy", template, about, async ({ href }) => {
    // Two folders may each hold a file of one name.
    const found = (await applying()).filter((one) => uriOf(one) === href);
    if (found.length === 0) throw new ResourceNotFoundError(href);
    return {
      contents: found.map((policy) => ({
        uri: href,
        mimeType: MARKDOWN,
        text: markdownOf(policy),
      })),
    };
  });
}

function uriOf({ country, source }: PolicyDocument): string {
  return `hrdesk://policies/${country ?? "all"}/${encodeURIComponent(source)}`;
}

function markdownOf({ passages }: PolicyDocument): string {
  const blocks = passages.flatMap(({ headings, text }, index) => {
    const above = passages[index - 1]?.headings ?? [];
    const firstNew = headings.findIndex((heading, level) => heading !== above[level]);
    const lines = headings.map((heading, level) => `${"#".repeat(level + 1)} ${heading}`);
    return [...(firstNew < 0 ? [] : lines.slice(firstNew)), text];
  });
  return blocks.join("\n\n");
}

interface PromptTemplate {
  description: string;
  argsSchema: z.ZodObject;
  text(args: Fields): string;
}

const PROMPTS: Record<string, PromptTemplate> = {
  plan_leave: {
    description: "Check the balance and holidays, and see what some time off would cost.",
    argsSchema: z.object({ when: z.string().describe("Such as: the week of 19 October") }),
    text: ({ when }) =>
      `I would like time off: ${when}. Check my balance and the holidays, then use preview_leave to show me what it would cost. Request nothing until I say so.`,
  },
  explain_payslip: {
    description: "Go through a payslip and what changed since the one before.",
    argsSchema: z.object({ month: z.string().optional().describe("YYYY-MM; default the latest") }),
    text: ({ month }) =>
      `Explain my ${month ? `payslip for ${month}` : "latest payslip"} line by line, and use compare_payslips to say what changed. Use only the tools' figures.`,
  },
  ask_policy: {
    description: "Answer a question from the company's policies, with sources.",
    argsSchema: z.object({ question: z.string() }),
    text: ({ question }) =>
      `Answer from search_policies alone and name each source. If the policies do not say, tell me so.\n\n${question}`,
  },
};
