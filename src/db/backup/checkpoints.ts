import type { BaseCheckpointSaver, CheckpointTuple } from "@langchain/langgraph";

/** The two savers lay their tables out differently, so threads travel through their common interface. */
export async function* dumpThread(
  saver: BaseCheckpointSaver,
  threadId: string,
): AsyncGenerator<string> {
  for await (const tuple of saver.list({ configurable: { thread_id: threadId } })) {
    const [, bytes] = await saver.serde.dumpsTyped(tuple);
    yield new TextDecoder().decode(bytes);
  }
}

/** Returns the id of its thread. */
export async function loadCheckpoint(saver: BaseCheckpointSaver, dumped: string): Promise<string> {
  const tuple = (await saver.serde.loadsTyped("json", dumped)) as Required<CheckpointTuple>;
  const { config, parentConfig, checkpoint, metadata, pendingWrites = [] } = tuple;
  const parent = {
    configurable: {
      ...config.configurable,
      checkpoint_id: parentConfig?.configurable?.checkpoint_id,
    },
  };
  const versions = Object.entries(checkpoint.channel_versions).filter(
    ([channel]) => channel in checkpoint.channel_values,
  );
  await saver.put(parent, checkpoint, metadata, Object.fromEntries(versions));
  for (const task of new Set(pendingWrites.map(([id]) => id))) {
    const writes = pendingWrites.filter(([id]) => id === task);
    await saver.putWrites(
      config,
      writes.map(([, channel, value]) => [channel, value]),
      task,
    );
  }
  return String(config.configurable?.thread_id);
}
