import { describe } from "vitest";
import { freshEnv } from "../support/home.js";
import { startServer } from "../support/server.js";
import { chatting } from "./contract/chatting.js";
import { type Start, useCompany } from "./contract/company.js";
import { showingTheDemo } from "./contract/demo.js";
import { refusing } from "./contract/refusing.js";

// contract.system.test.ts runs the same, and React's hook, on the built command and `langgraphjs dev`.
const start: Start = async (env) => {
  const { url, close } = await startServer({ env });
  return { url, stop: close };
};

describe("on imported data", () => {
  const company = useCompany(start);
  chatting(company);
  describe("refusals", () => {
    refusing(company);
  });
});

describe("on the demo company", () => {
  showingTheDemo(useCompany(start, freshEnv));
});
