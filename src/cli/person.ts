import type { Command } from "commander";
import type { Config } from "../app/config.js";
import type { ErasureReport } from "../app/erasure/index.js";
import { withCore } from "./with-core.js";

export function addPersonCommand(program: Command): void {
  const person = program.command("person").description("export or erase one person's data");
  person
    .command("export")
    .description("print what is held on a person, as JSON")
    .argument("<id>")
    .option(
      "--as <id>",
      "the person, to add their chats and cases; or a handler, for cases they read",
    )
    .action(async (id: string, { as }: { as?: string }) => {
      const { exportPerson } = await import("../app/erasure/export.js");
      console.log(JSON.stringify(await withCore((core) => exportPerson(core, id, as)), null, 2));
    });
  person
    .command("erase")
    .description("delete a person's records, requests, tickets, cases, documents and conversations")
    .argument("<id>")
    .requiredOption("--yes", "this cannot be undone")
    .action(async (id: string) => {
      const { erasePerson } = await import("../app/erasure/index.js");
      const lines = await withCore(async (core) =>
        describeErasure(id, await erasePerson(core, id), core.config),
      );
      console.log(lines.join("\n"));
    });
}

/** The same whether or not a case names the person, which is not the operator's to learn. */
function describeErasure(
  id: string,
  { sparedNewHolder, sharedName }: ErasureReport,
  { databaseUrl, settings }: Config,
): string[] {
  const unreached = [
    "Backups, exported files, and whatever a model provider or an outside tool was sent.",
    "Conversations on LangGraph's own server, if you use it. Their own can no longer be opened.",
    "Their name in the handbook or in anyone else's open case, and what others wrote about them in their own words.",
    sharedName && "Their name where it may mean another employee, who has the same one.",
    databaseUrl &&
      "PDFs on another replica's disk, until that replica deletes them, within an hour of running.",
    databaseUrl &&
      "PostgreSQL's write-ahead log, and bytes in the space that was freed, until they are overwritten.",
    settings.confidential.handlers.includes(id) &&
      `confidential.handlers in hrdesk.json. Take ${id} out, or whoever gets that id next is a case handler.`,
  ];
  return [
    sparedNewHolder
      ? `Finished an earlier erasure of ${id}. The employee who has that id now was not erased.`
      : `Erased ${id}. Importing them again brings their records back.`,
    "This did not reach:",
    ...unreached.filter(Boolean).map((place) => `- ${place}`),
  ];
}
