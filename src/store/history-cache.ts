import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { LRUCache } from "lru-cache";

type Read = BaseCheckpointSaver["getDeltaChannelHistory"];
type History = Awaited<ReturnType<Read>>[string];

const MAX_MESSAGES = 20_000;
const KEEP_MS = 30 * 60_000;

/**
 * A turn begins by rebuilding its thread from every delta since the last snapshot, which on a long
 * thread costs more than all the rest. What led up to a checkpoint never changes, so this keeps it
 * and reads only the newest delta. Another process's turn just means a full read.
 */
export function cacheHistories(saver: BaseCheckpointSaver): void {
  const readWhole: Read = saver.getDeltaChannelHistory.bind(saver);
  const latest = new LRUCache<string, { checkpointId: string; history: History }>({
    maxSize: MAX_MESSAGES,
    sizeCalculation: ({ history }) => 1 + history.writes.length + snapshotLength(history.seed),
    ttl: KEEP_MS,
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
    if (known && known.checkpointId === checkpointId) return { [channel]: known.history };

    const parentConfig = known && (await saver.getTuple(request.config))?.parentConfig;
    const follows = parentConfig && parentConfig.configurable?.checkpoint_id === known.checkpointId;
    const parent = follows ? await saver.getTuple(parentConfig) : undefined;
    const delta = parent?.pendingWrites?.filter(([, written]) => written === channel);
    const history =
      known && delta
        ? { ...known.history, writes: [...known.history.writes, ...delta] }
        : (await readWhole(request))[channel];
    if (!history) return {};
    // Ids sort by time, so browsing old checkpoints does not push out the newest.
    if (!known || checkpointId > known.checkpointId) latest.set(key, { checkpointId, history });
    return { [channel]: history };
  };
}

function snapshotLength(seed: unknown): number {
  return (seed as { value?: unknown[] } | undefined)?.value?.length ?? 0;
}
