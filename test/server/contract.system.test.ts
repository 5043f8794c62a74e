import { describe } from "vitest";
import { spawnDevServer } from "../support/dev-server.js";
import { spawnServer } from "../support/server.js";
import { chatting } from "./contract/chatting.js";
import { type Start, useCompany } from "./contract/company.js";
import { showingTheSubAgent } from "./contract/delegating.js";
import { refusing } from "./contract/refusing.js";
import { servingAParentGraph } from "./contract/remote-graph.js";
import { streamingInReact } from "./contract/use-stream.js";

describe.each<[string, Start]>([
  ["hrdesk serve", spawnServer],
  ["langgraphjs dev", spawnDevServer],
])("%s", (_, start) => {
  const company = useCompany(start);
  chatting(company);
  servingAParentGraph(company);
  describe("refusals", () => {
    refusing(company);
  });
  describe("with a sub-agent", () => {
    showingTheSubAgent(start);
  });
  describe("React", () => {
    streamingInReact(company);
  });
});
