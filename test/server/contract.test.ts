import { describe } from "vitest";
import { freshEnv } from "../support/home.js";
import { startServer } from "../support/server.js";
import { chatting } from "./contract/chatting.js";
import { type Start, useCompany } from "./contract/company.js";
import { showingTheSubAgent } from "./contract/delegating.js";
import { showingTheDemo } from "./contract/demo.js";
import { refusing } from "./contract/refusing.js";
import { servingAParentGraph } from "./contract/remote-graph.js";

// contract.system.test.ts runs the same, and React's hook, on the built command and `langgraphjs dev`.
const start: Start = async (env) => {
  const { url, close } = await startServer({ env });
  return { url, stop: close };
};

describe("on imported data", () => {
  const company = useCompany(start);
  chatting(company);
  servingAParentGraph(company);
  describe("refusals", () => {
    refusing(company);
  });
});

describe("with a sub-agent", () => {
  showingTheSubAgent(start);
});

describe("on the demo company", () => {
  showingTheDemo(useCompany(start, freshEnv));
});
