import { defineConfig } from "vitest/config";

// Whatever the user has fetched or set, only the encoder's own suite has it.
const env = { HRDESK_ENCODER: process.env.TEST_ENCODER ?? "off" };
const patience = { env, testTimeout: 30_000, hookTimeout: 60_000 };
const slow = { env, testTimeout: 180_000, hookTimeout: 180_000, fileParallelism: false };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...patience,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.{encoder,postgres,browser,system}.test.ts"],
          // Loading LangChain once per worker, not once per file, is most of the suite's speed.
          isolate: false,
        },
      },
      {
        test: {
          ...patience,
          name: "encoder",
          include: [
            "test/{offline,search,evals}/**/*.test.ts",
            "test/hr/{offline,cases,policies}/**/*.test.ts",
            "test/**/*.encoder.test.ts",
          ],
          exclude: ["**/*.{postgres,browser,system}.test.ts"],
          // Empty means the user's cache.
          env: { HRDESK_ENCODER: process.env.TEST_ENCODER ?? process.env.HRDESK_ENCODER ?? "" },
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
          exclude: [
            "**/*.{encoder,browser,system}.test.ts",
            // These only read messages, which is the same on any database.
            "test/hr/offline/**",
            "test/hr/leave/drafts.test.ts",
          ],
          env: { ...env, TEST_ON_POSTGRES: "1" },
          isolate: false,
        },
      },
      { test: { ...slow, name: "browser", include: ["test/**/*.browser.test.ts"] } },
      { test: { ...slow, name: "system", include: ["test/**/*.system.test.ts"] } },
    ],
  },
});
