import type { Offline } from "../../models/offline.js";
import type { Core } from "../core.js";

export function createOffline(_core: Core): Offline {
  return {
    modelFor() {
      throw new Error("The offline model is not built yet.");
    },
    predictReads: async () => [],
    rank: () => [],
  };
}
