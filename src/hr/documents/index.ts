import { readFile } from "node:fs/promises";
import type { Capability, Deps } from "../capability.js";
import { refuseOthers } from "../people/others.js";
import { fileNameOf, formatOf, MEDIA_TYPES } from "./document.js";
import { DocumentJobs } from "./jobs.js";
import { phrasebook } from "./phrasing.js";
import { tables } from "./tables.js";
import { getDocument, startDocument } from "./tools.js";

export const documents = {
  tables,
  examples: "documents/examples.txt",
  open(deps: Deps) {
    const jobs = new DocumentJobs(deps);
    return {
      tools: [startDocument(deps, jobs), getDocument(jobs)],
      phrasebook: phrasebook(refuseOthers(deps)),
      /** A finished document. For anyone but its owner there is none. */
      async read(user: { id: string }, documentId: string) {
        const document = await jobs.collect(user.id, documentId);
        if (!document?.file) return undefined;
        const mediaType = MEDIA_TYPES[formatOf(document.content)];
        return { fileName: fileNameOf(document), mediaType, bytes: await readFile(document.file) };
      },
    };
  },
} satisfies Capability;
