import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parseFile } from "../../importers/policies/formats.js";
import { saveEdition } from "../../importers/policies/import-batch.js";
import { packageFile } from "../../runtime/package-file.js";
import { readSetting, writeSetting } from "../../store/settings.js";
import type { Core } from "../core.js";

const SEEDED = "demo.handbook";

const PARTS = [
  { source: "handbook.md", country: null },
  { source: "india.md", country: "IN" },
  { source: "united-kingdom.md", country: "GB" },
  { source: "united-states.md", country: "US" },
];

export async function seedDemoHandbook({ database }: Core): Promise<void> {
  const parts = PARTS.map((part) => ({
    ...part,
    bytes: readFileSync(packageFile("demo", "handbook", part.source)),
  }));
  const fingerprint = createHash("sha256")
    .update(Buffer.concat(parts.map(({ bytes }) => bytes)))
    .digest("hex");
  if ((await readSetting(database, SEEDED)) === fingerprint) return;
  await database.transaction(async () => {
    for (const { source, country, bytes } of parts) {
      const origin = `demo:${source}`;
      const document = {
        source,
        country,
        origin,
        location: origin,
        passages: await parseFile(source, bytes),
      };
      await saveEdition(database, { origin, country, documents: [document], replace: true });
    }
    await writeSetting(database, SEEDED, fingerprint);
  });
}
