import { randomUUID } from "node:crypto";
import { HelpdeskError } from "../../common/errors.js";
import { nextId } from "../../db/counters.js";
import { compact } from "../../db/stored-threads.js";
import { threadsOwnedBy } from "../../db/threads.js";
import { openAgent } from "../agent.js";
import type { Core } from "../core.js";
import { sweepFiles } from "../retention.js";
import { openToolbox } from "../toolbox.js";
import { noSuchEmployee, recordAccess } from "./export.js";
import { type Erasure, readErasure, saveErasure, type Traces, tracesOf } from "./journal.js";
import { allTables, eraseRows, rewriteMentions } from "./rows.js";
import { needlesOf, scrubbersFor } from "./scrubber.js";
import { deleteThreadsOf, runsUnderWay, scrubThreads } from "./threads.js";

export interface ErasureReport {
  /** An erasure that was cut short has been finished, and someone who has the id now was left alone. */
  sparedNewHolder: boolean;
  sharedName: boolean;
}

/**
 * Erases a person. Their rows go first, in one transaction, so that nobody can read them anew. It
 * notes what they were known by, from which a run that was cut short goes on.
 */
export async function erasePerson(core: Core, id: string): Promise<ErasureReport> {
  const { database } = core;
  const erasure = await database.transaction(() => begin(core, id), { patient: true });
  const { epoch } = erasure;
  if (erasure.stage === "scrubbing") {
    await scrub(core, erasure.traces, epoch);
    await saveErasure(database, id, { epoch, stage: "compacting" });
  }
  await database.patiently(() => compact(database));
  await saveErasure(database, id, { epoch, stage: "done" });
  return {
    sparedNewHolder: Boolean(await core.people.byId(id)),
    sharedName:
      erasure.stage === "scrubbing" && erasure.traces.names.some(({ knownOnlyTo }) => knownOnlyTo),
  };
}

/** Owns the person's threads until they are deleted. No employee has this id. */
const caretakerOf = (epoch: string): string => `erased:${epoch}`;

async function begin(core: Core, id: string): Promise<Erasure> {
  const { database, people, config } = core;
  // An import that was planned before this must be planned again.
  await database.lock("import");
  await nextId(database, "IMPORT");
  const earlier = await readErasure(database, id);
  if (earlier && earlier.stage !== "done") return earlier;
  const person = await people.byId(id);
  if (!person) throw noSuchEmployee(id);
  for (const table of allTables()) {
    const refusal = await table.whyNotErase?.(database, id);
    if (refusal) throw new HelpdeskError("forbidden", refusal);
  }
  const traces = await tracesOf(database, person, config.settings.confidential.handlers);
  const erasure: Erasure = { epoch: randomUUID(), stage: "scrubbing", traces };
  await saveErasure(database, id, erasure);
  await recordAccess(core, "person_erase", "operator", {});
  await eraseRows(database, id, caretakerOf(erasure.epoch));
  return erasure;
}

async function scrub(core: Core, known: Traces, epoch: string): Promise<void> {
  const { database } = core;
  const toolbox = openToolbox(core);
  const agent = await openAgent(core, toolbox);
  const caretaker = caretakerOf(epoch);
  for (const { id } of await threadsOwnedBy(database, caretaker)) await agent.threads.cancel(id);
  await runsUnderWay(core);

  // Their last requests may have written since. But if the id is someone's again, it no longer means them.
  const reissued = await core.people.byId(known.id);
  if (!reissued)
    await database.transaction(() => eraseRows(database, known.id, caretaker), { patient: true });
  const traces = reissued ? { ...known, id: caretaker } : known;

  await deleteThreadsOf(core, agent, caretaker);
  await sweepFiles(core);
  // A series, such as "LR-", stands for all their references, which may be hundreds.
  const series = new Set(traces.references.map((reference) => reference.replace(/-.*/, "-")));
  const needles = needlesOf({ ...traces, references: [...series] });
  const scrubberFor = scrubbersFor(traces);
  await database.patiently(() =>
    rewriteMentions(database, needles, (value, column, ownerId) =>
      scrubberFor(ownerId).value(value, column),
    ),
  );
  await scrubThreads(core, agent, toolbox.local, traces);
}
