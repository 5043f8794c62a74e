import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Capability, Deps } from "../capability.js";
import { refuseOthers } from "../people/others.js";
import { fileNameOf, formatOf, MEDIA_TYPES } from "./document.js";
import { documentFiles } from "./files.js";
import { documentJobs } from "./jobs.js";
import { phrasebook } from "./phrasing.js";
import { documentStore } from "./store.js";
import { tables } from "./tables.js";
import { getDocument, startDocument } from "./tools.js";

export const documents = {
  tables,
  examples: "documents/examples.txt",
  open(deps: Deps) {
    const { config, database, folder, log, people, onClose } = deps;
    const store = documentStore(database, config.clock);
    const files = documentFiles(join(folder, "documents"));
    const jobs = documentJobs({ store, files, log, detached: database.detached });
    onClose(jobs.close);
    const companyName = config.settings.company.name ?? null;
    const own = { store, jobs, database, people, companyName };
    return {
      tools: [startDocument(own), getDocument(own)],
      phrasebook: phrasebook(refuseOthers(deps)),
      /** A finished document. For anyone but its owner there is none. */
      async read(user: { id: string }, documentId: string) {
        const found = await jobs.collect(user.id, documentId);
        if (!found?.file) return undefined;
        const { document, file } = found;
        const mediaType = MEDIA_TYPES[formatOf(document.content)];
        return { fileName: fileNameOf(document), mediaType, bytes: await readFile(file) };
      },
    };
  },
} satisfies Capability;
