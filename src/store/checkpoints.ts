import { join } from "node:path";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import type { Database } from "./database.js";
import { cacheHistories } from "./history-cache.js";

export interface Checkpoints {
  saver: BaseCheckpointSaver;
  close(): Promise<void>;
}

export async function openCheckpoints(database: Database): Promise<Checkpoints> {
  const checkpoints = await openSaver(database);
  cacheHistories(checkpoints.saver);
  return checkpoints;
}

async function openSaver(database: Database): Promise<Checkpoints> {
  const { location } = database;
  if (location.kind === "sqlite") {
    const { SqliteSaver } = await import("@langchain/langgraph-checkpoint-sqlite");
    const { openSqliteFile } = await import("./sqlite.js");
    // A file of its own: the saver blocks, and would wait forever on this process's open transaction.
    const file = openSqliteFile(join(location.folder, "threads.sqlite"));
    return { saver: new SqliteSaver(file), close: async () => void file.close() };
  }
  const { PostgresSaver } = await import("@langchain/langgraph-checkpoint-postgres");
  const { openPool } = await import("./postgres.js");
  const saver = new PostgresSaver(openPool(location.url), undefined, {
    schema: location.schema ?? "public",
  });
  await database.transaction(async () => {
    await database.lock("migrations");
    await saver.setup();
  });
  return { saver, close: () => saver.end() };
}
