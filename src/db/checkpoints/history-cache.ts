import type { BaseCheckpointSaver, CheckpointTuple } from "@langchain/langgraph";
import { LRUCache } from "lru-cache";

type Read = BaseCheckpointSaver["getDeltaChannelHistory"];
type History = Awaited<ReturnType<Read>>[string];

/** The metadata key that an erasure changes on every checkpoint of a thread that it rewrites. */
export const REVISION = "revision";

const MAX_MESSAGES = 20_000;
const KEEP_MS = 30 * 60_000;

/**
 * A turn begins by rebuilding its thread from every delta since the last snapshot, which on a long
 * thread costs more than all the rest. What led up to a checkpoint changes only with its
 * revision, so this keeps it and reads only the newest delta. Another process's turn means a full read.
 */
export function cacheHistories(saver: BaseCheckpointSaver): void {
  const readWhole: Read = saver.getDeltaChannelHistory.bind(saver);
  const latest = new LRUCache<
    string,
    { checkpointId: string; revision: unknown; history: History }
  >({
    maxSize: MAX_MESSAGES,
    sizeCalculation: ({ history }) => 1 + history.writes.length + snapshotLength(history.seed),
    ttl: KEEP_MS,
    // A deleted thread must leave memory too.
    ttlAutopurge: true,
  });

  saver.getDeltaChannelHistory = async (request) => {
    const {
      thread_id,
      checkpoint_ns,
      checkpoint_id: checkpointId,
    } = request.config.configurable ?? {};
    const [channel, another] = request.channels;
    if (!checkpointId || !channel || another) return readWhole(request);
    const key = JSON.stringify([thread_id, checkpoint_ns ?? "", channel]);
    const known = latest.get(key);
    const tuple = await saver.getTuple(request.config);
    const revision = revisionOf(tuple);
    if (known && known.checkpointId === checkpointId && known.revision === revision)
      return { [channel]: known.history };

    const parentConfig = tuple?.parentConfig;
    const follows = known && parentConfig?.configurable?.checkpoint_id === known.checkpointId;
    const parent = follows && parentConfig ? await saver.getTuple(parentConfig) : undefined;
    const delta =
      revisionOf(parent) === known?.revision &&
      parent?.pendingWrites?.filter(([, written]) => written === channel);
    const history =
      known && delta
        ? { ...known.history, writes: [...known.history.writes, ...delta] }
        : (await readWhole(request))[channel];
    if (!history) return {};
    // Ids sort by time, so browsing old checkpoints does not push out the newest.
    if (!known || checkpointId >= known.checkpointId)
      latest.set(key, { checkpointId, revision, history });
    return { [channel]: history };
  };
}

function revisionOf(tuple: CheckpointTuple | undefined): unknown {
  return (tuple?.metadata as Record<string, unknown> | undefined)?.[REVISION];
}

function snapshotLength(seed: unknown): number {
  return (seed as { value?: unknown[] } | undefined)?.value?.length ?? 0;
}
