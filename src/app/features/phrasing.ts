import { isSomeonesName } from "../../hr/people/store.js";
import type { Phrasebook } from "../../hr/phrasing/guides/guide.js";
import { phrasebookFor } from "../../hr/phrasing/index.js";
import type { Tool } from "../../pipeline/tool.js";
import type { Core } from "../core.js";
import { leaveParts } from "./leave.js";
import { caseRecordsOf } from "./support.js";

export function phrasebookOf(core: Core): Phrasebook {
  return phrasebookFor({
    leave: leaveParts(core),
    cases: {
      rules: core.config.settings.confidential,
      people: core.people,
      handlers: caseRecordsOf(core).handlers,
    },
    knowsPerson: (word) => isSomeonesName(core.database, word),
  });
}

/** Gives the built-in tools, the calendar server's included, their examples and argument fillers. */
export function phrasing(core: Core): (tool: Tool) => Tool {
  const phrasebook = phrasebookOf(core);
  return (tool) => {
    const phrase = phrasebook[tool.alias ?? tool.name];
    if (!phrase) return tool;
    const { examples, fill, offer } = phrase;
    return { ...tool, examples, fill, ...(offer && { offer }) };
  };
}
