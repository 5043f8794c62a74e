import { cpSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../../../src/app/config.js";
import { openRealCore } from "../../../../src/app/core.js";
import { batchOfUpload, parseInWorker } from "../../../../src/hr/policies/import/batch.js";
import { describePolicyReport } from "../../../../src/hr/policies/import/index.js";
import { readDocuments } from "../../../../src/hr/policies/store.js";
import { importPolicies, importPolicyBytes } from "../../../support/handbook.js";
import { freshEnv } from "../../../support/home.js";
import { docxOf, pdfOf, writeFolder } from "../../../support/policies.js";

async function company() {
  const core = await openRealCore(loadConfig({ env: await freshEnv() }));
  onTestFinished(() => core.close());
  const folder = (name: string, files: Parameters<typeof writeFolder>[1]) =>
    writeFolder(join(core.folder, name), files);
  const stored = async () =>
    (await readDocuments(core.database)).map(
      ({ country, source, passages }) => `${country} ${source} ${passages[0]!.text}`,
    );
  return { core, folder, stored };
}

test("importing again follows edits and removals, and a dry run changes nothing", async () => {
  const { core, folder, stored } = await company();
  const path = folder("book", { "a.md": "One.", "b.md": "Two.", "sub/c.txt": "Three." });
  await importPolicies(core, path);
  rmSync(join(path, "b.md"));
  writeFolder(path, { "a.md": "Uno.", "d.md": "Four." });

  const changes = {
    added: ["d.md"],
    updated: ["a.md"],
    unchanged: ["sub/c.txt"],
    removed: ["b.md"],
  };
  expect(await importPolicies(core, path, { dryRun: true })).toMatchObject(changes);
  expect(await stored()).toContain("null b.md Two.");
  expect(await importPolicies(core, path)).toMatchObject(changes);
  await importPolicies(core, join(path, "sub/c.txt"));
  expect(await stored()).toEqual(["null a.md Uno.", "null d.md Four.", "null sub/c.txt Three."]);
});

test("handbooks with the same names stay apart, until one replaces the rest of its country", async () => {
  const { core, folder, stored } = await company();
  await importPolicies(core, folder("x/book", { "leave.md": "X." }), { country: "IN" });
  await importPolicies(core, folder("y/book", { "leave.md": "Y." }), { country: "uk" });
  const third = folder("z/book", { "leave.md": "Z." });
  expect(describePolicyReport(await importPolicies(core, third, { country: "in" }))).toContain(
    "Kept 1 other document for IN",
  );
  expect(await stored()).toEqual(["IN leave.md X.", "GB leave.md Y.", "IN leave.md Z."]);
  await importPolicies(core, third, { country: "IN", replace: true });
  expect(await stored()).toEqual(["GB leave.md Y.", "IN leave.md Z."]);
});

test("a handbook that has moved is still the same handbook", async () => {
  const { core, folder, stored } = await company();
  const [old, moved] = [
    folder("old/book", { "a.md": "A.", "b.md": "B.", "c.md": "C." }),
    join(core.folder, "new/book"),
  ];
  await importPolicies(core, old);
  cpSync(old, moved, { recursive: true });
  await importPolicies(core, writeFolder(moved, { "c.md": "New." }));
  expect(await stored()).toEqual(["null a.md A.", "null b.md B.", "null c.md New."]);
});

test("a country can be added later, but is never dropped by forgetting it", async () => {
  const { core, folder, stored } = await company();
  const path = folder("book", { "a.md": "A." });
  await importPolicies(core, path);
  await importPolicies(core, path, { country: "IN" });
  await expect(importPolicies(core, path)).rejects.toThrow("was imported for IN");
  expect(await stored()).toEqual(["IN a.md A."]);
  await importPolicies(core, path, { country: "all" });
  expect(await stored()).toEqual(["null a.md A."]);
});

test("what is no policy is skipped, with the reason", async () => {
  const { core, folder } = await company();
  const path = folder("book", {
    "a.docx": docxOf([["Normal", "A."]]),
    "LICENSE.txt": "Waiver.",
    "README.md": "# Title only",
    "logo.png": "",
    "new.md": "---\ndraft: true\n---\nB.",
    "_drafts/c.md": "C.",
    "~$a.docx": "Word's lock file",
    ".git/x.md": "X.",
  });
  symlinkSync(join(folder("other", { "pay.txt": "Private." }), "pay.txt"), join(path, "link.txt"));
  const { added, skipped } = await importPolicies(core, path);
  expect(added).toEqual(["a.docx"]);
  expect(skipped.map(({ source }) => source).sort()).toEqual([
    "LICENSE.txt",
    "README.md",
    "_drafts",
    "link.txt",
    "logo.png",
    "new.md",
  ]);
});

test("bad input names its cause and loses nothing", async () => {
  const { core, folder, stored } = await company();
  const path = folder("book", { "a.md": "A." });
  await importPolicies(core, path);
  const upload = (name: string, bytes: Uint8Array) =>
    importPolicyBytes(core, { name, bytes }, { replace: true });

  writeFolder(path, { "a.md": "Edited.", "b.docx": "not a zip" });
  await expect(importPolicies(core, path)).rejects.toThrow("b.docx is damaged");
  await expect(importPolicies(core, join(path, "nowhere"))).rejects.toThrow("no file or folder");
  await expect(importPolicies(core, path, { country: "XX" })).rejects.toThrow("XX");
  await expect(upload("a.txt", Buffer.from("café", "latin1"))).rejects.toThrow("Save it as UTF-8");
  await expect(upload("a.pdf", await pdfOf([["A", "B."]], { userPassword: "x" }))).rejects.toThrow(
    "has a password. Save",
  );
  await expect(upload("a.md", new Uint8Array())).rejects.toThrow("no policy text");
  await expect(upload("a.doc", Buffer.from("A."))).rejects.toThrow("not Markdown");
  await expect(upload("a.md", new Uint8Array(51 * 2 ** 20))).rejects.toThrow("larger than 50 MB");
  expect(await stored()).toEqual(["null a.md A."]);
});

test("an upload replaces its own earlier edition, and an unrelated namesake only if told to", async () => {
  const { core, folder, stored } = await company();
  const upload = (text: string, options = {}, name = "a.md") =>
    importPolicyBytes(core, { name, bytes: Buffer.from(text) }, options);
  await importPolicies(core, folder("book", { "pay/a.md": "Meals cost up to 40 pounds a day." }));
  await upload("Meals cost up to 45 pounds a day.", {}, "C:\\docs\\a.md");
  expect(await stored()).toEqual(["null pay/a.md Meals cost up to 45 pounds a day."]);

  await upload("Parking is free.", { sameName: "replace" });
  await upload("Parking is free now.", { sameName: "keep" });
  await upload("Laptops are lent.", { country: "IN" });
  expect(await stored()).toEqual([
    "null pay/a.md Parking is free.",
    "null a (2).md Parking is free now.",
    "IN a (3).md Laptops are lent.",
  ]);
});

test("parsing stops at its limits", async () => {
  const { files } = batchOfUpload("big.html", Buffer.from("<p>Words.".repeat(300_000)));
  await expect(parseInWorker(files, { seconds: 0.05, megabytes: 1024 })).rejects.toThrow(
    "takes more than 0.05 s",
  );
  await expect(parseInWorker(files, { seconds: 25, megabytes: 32 })).rejects.toThrow(
    "more than 32 MB",
  );
});
