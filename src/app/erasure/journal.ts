import type { Database } from "../../db/database.js";
import { readSetting, writeSetting } from "../../db/settings.js";
import { hashOf } from "../../hr/people/credentials.js";
import type { Traces } from "./traces.js";

/** How far the latest erasure of an id has come, so that one which was cut short can go on. */
export type Erasure = {
  /** Random. It tells whoever has the id after this erasure from whoever had it before. */
  epoch: string;
} & ({ stage: "scrubbing"; traces: Traces } | { stage: "compacting" | "done" });

const settingFor = (id: string): string => `erasure:${hashOf(id)}`;

export async function readErasure(database: Database, id: string): Promise<Erasure | undefined> {
  const stored = await readSetting(database, settingFor(id));
  return stored === undefined ? undefined : (JSON.parse(stored) as Erasure);
}

export function saveErasure(database: Database, id: string, erasure: Erasure): Promise<void> {
  return writeSetting(database, settingFor(id), JSON.stringify(erasure));
}
