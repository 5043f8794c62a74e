import { defineConfig } from "vitest/config";

const patience = { testTimeout: 30_000, hookTimeout: 60_000 };
const slow = { testTimeout: 180_000, hookTimeout: 180_000, fileParallelism: false };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    env: { HRDESK_ENCODER: process.env.TEST_ENCODER ?? "off" },
    projects: [
      {
        test: {
          ...patience,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.{postgres,browser,system}.test.ts"],
          // Loading LangChain once per worker, not once per file, is most of the suite's speed.
          isolate: false,
        },
      },
      {
        test: {
          ...slow,
          name: "postgres",
          include: [
            "test/{hr,import,app}/**/*.test.ts",
            "test/db/{embeddings,history-cache,runs}.test.ts",
            "test/pipeline/pipeline.test.ts",
            "test/stored.test.ts",
            "test/server/large-requests.test.ts",
            "test/agent/{conversation-faults,late-confirmations,embedding,sub-agent}.test.ts",
            "test/**/*.postgres.test.ts",
          ],
          exclude: ["**/*.{browser,system}.test.ts"],
          env: { TEST_ON_POSTGRES: "1" },
          isolate: false,
        },
      },
      { test: { ...slow, name: "browser", include: ["test/**/*.browser.test.ts"] } },
      { test: { ...slow, name: "system", include: ["test/**/*.system.test.ts"] } },
    ],
  },
});
