import { describe } from "vitest";
import { spawnDevServer } from "../support/dev-server.js";
import { spawnServer } from "../support/server.js";
import { chatting } from "./contract/chatting.js";
import { type Start, useCompany } from "./contract/company.js";
import { refusing } from "./contract/refusing.js";
import { streamingInReact } from "./contract/use-stream.js";

describe.each<[string, Start]>([
  ["hrdesk serve", spawnServer],
  ["langgraphjs dev", spawnDevServer],
])("%s", (_, start) => {
  const company = useCompany(start);
  chatting(company);
  describe("refusals", () => {
    refusing(company);
  });
  describe("React", () => {
    streamingInReact(company);
  });
});
