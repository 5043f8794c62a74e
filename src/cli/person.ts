import type { Command } from "commander";

export function addPersonCommand(program: Command): void {
  const person = program.command("person").description("export or erase one person's data");
  person
    .command("export")
    .description("print what is held on a person, as JSON")
    .argument("<id>")
    .option("--as <id>", "the person or a case handler, to include conversations and cases")
    .action(async (id: string, { as }: { as?: string }) => {
      const { withCore } = await import("./with-core.js");
      const { exportPerson } = await import("../app/person.js");
      console.log(JSON.stringify(await withCore((core) => exportPerson(core, id, as)), null, 2));
    });
  person
    .command("erase")
    .description("delete a person's records, requests, tickets, cases, documents and conversations")
    .argument("<id>")
    .requiredOption("--yes", "this cannot be undone")
    .action(async (id: string) => {
      const { withCore } = await import("./with-core.js");
      const { erasePerson } = await import("../app/person.js");
      await withCore((core) => erasePerson(core, id));
      console.log(
        `Erased ${id}. Backups still hold their data, and importing them again brings their records back.`,
      );
    });
}
