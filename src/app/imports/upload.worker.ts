// The process that checks or imports one upload. See uploads.ts.
import { buffer } from "node:stream/consumers";
import { HelpdeskError } from "../../common/errors.js";
import { DEMO_PEOPLE } from "../../hr/people/demo.js";
import { type Core, openRealCore } from "../core.js";
import { importerOf, importFile } from "./index.js";
import { splitOffJson, type UploadJob, type UploadOutcome } from "./uploads.js";

const [job, bytes] = splitOffJson<UploadJob>(await buffer(process.stdin));
const { kind, fileName, options, by, demo } = job;

function reply(outcome: UploadOutcome, report?: object): void {
  process.stdout.write(`${JSON.stringify(outcome)}\n${JSON.stringify(report ?? null)}`);
}

let core: Core | undefined;
try {
  core = await openRealCore({ ...job.config, clock: () => new Date(job.now) });
  if (demo && kind !== "employees")
    await core.database.sql.insertInto("employees").values(DEMO_PEOPLE).execute();
  // The demo shows what the operator's first import would do.
  const report = await importFile(core, { kind, fileName, bytes, options, ...(!demo && { by }) });
  const { ok, facts } = (await importerOf(kind)).summarize(report);
  reply({ ok, facts }, report);
} catch (error) {
  if (!(error instanceof HelpdeskError)) throw error;
  reply({ ok: false, refusal: { code: error.code, message: error.message } });
} finally {
  await core?.close();
}
