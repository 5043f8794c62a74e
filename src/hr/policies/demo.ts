import { readFile } from "node:fs/promises";
import { packageFile } from "../../common/package-file.js";
import type { Deps } from "../capability.js";
import { saveEdition } from "./import/edition.js";
import { parseFile } from "./import/formats.js";

const PARTS = [
  { source: "handbook.md", country: null },
  { source: "india.md", country: "IN" },
  { source: "united-kingdom.md", country: "GB" },
  { source: "united-states.md", country: "US" },
];

export async function seed({ database }: Deps): Promise<void> {
  for (const { source, country } of PARTS) {
    const passages = await parseFile(
      source,
      await readFile(packageFile("demo", "handbook", source)),
    );
    const origin = `demo:${source}`;
    const documents = [{ source, country, origin, location: origin, passages }];
    await saveEdition(database, { origin, country, documents, replace: true });
  }
}
