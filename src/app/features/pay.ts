import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileNameOf, formatOf, MEDIA_TYPES } from "../../hr/documents/document.js";
import { documentFiles } from "../../hr/documents/files.js";
import { documentJobs } from "../../hr/documents/jobs.js";
import { documentStore } from "../../hr/documents/store.js";
import { type DocumentParts, getDocument, startDocument } from "../../hr/documents/tools.js";
import { calculate } from "../../hr/pay/calculate/calculate.js";
import { payslipStore } from "../../hr/pay/store.js";
import { comparePayslips } from "../../hr/pay/tools/compare.js";
import { getNextPayday } from "../../hr/pay/tools/payday.js";
import { getPayslip, getYearToDate } from "../../hr/pay/tools/payslips.js";
import type { Caller, Tool } from "../../pipeline/tool.js";
import type { Core } from "../core.js";
import { leaveParts } from "./leave.js";

export function payTools(core: Core): Tool[] {
  const payslips = payslipStore(core.database);
  const { payroll } = core.config.settings;
  const documents = documentsOf(core);
  return [
    getPayslip(payslips),
    comparePayslips(payslips),
    getYearToDate(payslips, core.people, payroll),
    getNextPayday(payslips, leaveParts(core), payroll),
    calculate(),
    startDocument(documents),
    getDocument(documents),
  ];
}

/** A finished document. For anyone but its owner there is none. */
export async function readDocument(
  core: Core,
  user: Pick<Caller, "id">,
  documentId: string,
): Promise<{ fileName: string; mediaType: string; bytes: Uint8Array<ArrayBuffer> } | undefined> {
  const found = await documentsOf(core).jobs.collect(user.id, documentId);
  if (!found?.file) return undefined;
  const { document, file } = found;
  const mediaType = MEDIA_TYPES[formatOf(document.content)];
  return { fileName: fileNameOf(document), mediaType, bytes: await readFile(file) };
}

const documentsByCore = new WeakMap<Core, DocumentParts>();

/** Tools and downloads share one job runner. */
function documentsOf(core: Core): DocumentParts {
  const known = documentsByCore.get(core);
  if (known) return known;
  const { database, config, log, people } = core;
  const store = documentStore(database, config.clock);
  const files = documentFiles(join(core.folder, "documents"));
  const jobs = documentJobs({ store, files, log, detached: database.detached });
  core.onClose(jobs.close);
  const companyName = config.settings.company.name ?? null;
  const parts = { store, jobs, payslips: payslipStore(database), people, companyName };
  documentsByCore.set(core, parts);
  return parts;
}
