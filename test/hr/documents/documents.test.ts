import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { extractText } from "unpdf";
import { expect, onTestFinished, test, vi } from "vitest";
import { DocumentStore } from "../../../src/hr/documents/store.js";
import { hrdesk } from "../../support/cli.js";
import { freshEnv } from "../../support/home.js";
import { previewOf, rendered } from "../../support/inspect-tool.js";
import { companyPaying, slip } from "../../support/payroll.js";
import { testToolbox } from "../../support/toolbox.js";

const LETTER = { kind: "employment_letter" } as const;
const DECEMBER = slip("2026-12", { Basic: 142000_00 }, { "Income Tax": 30925_00 });

async function textOf(file: string) {
  return (await extractText(new Uint8Array(readFileSync(file)))).text;
}

/** A job that nobody has begun, as a process leaves it when it dies. */
async function abandonedJob(core, state = {}) {
  const store = new DocumentStore(core.database, core.config.clock);
  const content = { title: "Left behind", issuer: null, blocks: [] };
  const id = await store.create({ employee_id: "E1042", ...LETTER, month: null, content });
  await core.database.sql
    .updateTable("documents")
    .set({ id, ...state })
    .execute();
  return { store, id };
}

const rename = (core, name: string) =>
  core.database.sql.updateTable("employees").set({ name }).where("id", "=", "E1042").execute();

test("a payslip shows every slip of the month, with symbols and accents", async () => {
  const bonus = slip("2026-12", { Bonus: 500_00 }, {}, { payDate: "2027-01-04" });
  const box = await companyPaying([DECEMBER, bonus]);
  await rename(box.core, "José Núñez");
  expect(await previewOf(box, "E1042", "start_document", { kind: "payslip" })).toContain(
    "Payslip for December 2026",
  );
  expect(await rendered(box, "E1042", "start_document", { kind: "payslip" })).toContain("DOC-0001");
  expect(await rendered(box, "E1042", "get_document")).toContain("is ready");
  const { file } = await box.call("E1042", "get_document", { document_id: "DOC-0001" });
  expect(dirname(file)).toBe(join(box.core.folder, "documents"));
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const [first, second] = await textOf(file);
  expect(first).toContain("José Núñez");
  expect(first).toContain("Net pay ₹111,075.00");
  expect(second).toContain("Net pay in INR ₹111,575.00");
});

test("a letter states the record and no pay", async () => {
  const settings = { company: { name: "Example Ltd" } };
  const { call } = await companyPaying([DECEMBER], { settings });
  await call("E1042", "start_document", LETTER);
  const [page] = await textOf((await call("E1042", "get_document")).file);
  expect(page).toContain("Priya Nair is currently employed by Example Ltd");
  expect(page).toContain("13 June 2022");
  expect(page).not.toMatch(/₹|Last day/);
});

test("a letter states a last day that is known", async () => {
  const { call, core } = await companyPaying([DECEMBER]);
  await core.database.sql.updateTable("employees").set({ leaving_date: "2027-06-30" }).execute();
  await call("E1042", "start_document", LETTER);
  const [page] = await textOf((await call("E1042", "get_document")).file);
  expect(page).toContain("Last day 30 June 2027");
});

test("what cannot be made is refused before a job is queued", async () => {
  const { call } = await companyPaying([DECEMBER]);
  expect(
    await call("E1042", "start_document", { kind: "payslip", month: "2026-01" }),
  ).toMatchObject({ code: "not_found" });
  expect(await call("E1042", "get_document")).toMatchObject({ code: "not_found" });
});

test.each(["प्रिया नायर", "ليلى حداد", "王秀英"])("%s gets a page to print", async (name) => {
  const { call, core } = await companyPaying([DECEMBER]);
  await rename(core, `${name} <i>`);
  await call("E1042", "start_document", { kind: "payslip" });
  const { file, file_name } = await call("E1042", "get_document");
  expect(file_name).toBe("payslip-2026-12.html");
  const page = readFileSync(file, "utf8");
  expect(page).toContain(`${name} &lt;i&gt;`);
  expect(page).toContain("₹111,075.00");
});

test("a repeat is the same document, until the record is corrected", async () => {
  const { call, core } = await companyPaying([DECEMBER]);
  const start = () => call("E1042", "start_document", { kind: "payslip" });
  await start();
  expect(await start()).toMatchObject({ document_id: "DOC-0001", duplicate: true });
  await rename(core, "Priya Menon");
  expect(await start()).toMatchObject({ document_id: "DOC-0002", duplicate: false });
});

test("only the owner gets the file, and only from the documents folder", async () => {
  const { call, core } = await testToolbox();
  await call("E1042", "start_document", LETTER);
  const { file } = await call("E1042", "get_document");
  const download = await core.hr().documents.read({ id: "E1042" }, "DOC-0001");
  expect(download).toEqual({
    fileName: "employment-letter.pdf",
    mediaType: "application/pdf",
    bytes: readFileSync(file),
  });
  expect(await core.hr().documents.read({ id: "E9001" }, "DOC-0001")).toBeUndefined();
  expect(await core.hr().documents.read({ id: "E1042" }, "../hrdesk.sqlite")).toBeUndefined();

  const outside = join(core.folder, "outside.txt");
  writeFileSync(outside, "not a document");
  rmSync(file);
  symlinkSync(outside, file);
  expect(await core.hr().documents.read({ id: "E1042" }, "DOC-0001")).toEqual(download);
  expect(readFileSync(outside, "utf8")).toBe("not a document");
});

test("a replica without the file makes the same bytes", async () => {
  const { call, core, env } = await testToolbox();
  await call("E1042", "start_document", LETTER);
  const original = await core.hr().documents.read({ id: "E1042" }, "DOC-0001");
  rmSync(join(core.folder, "documents"), { recursive: true });
  const replica = await testToolbox({ env });
  expect(await replica.core.hr().documents.read({ id: "E1042" }, "DOC-0001")).toEqual(original);
});

test("a one-shot command exits by itself and leaves the file", async () => {
  const env = await freshEnv();
  const { code } = await hrdesk(["tool", "start_document", JSON.stringify(LETTER)], env);
  expect(code).toBe(0);
  expect(readdirSync(join(env.HRDESK_HOME, "demo", "documents"))).toEqual([
    expect.stringMatching(/^DOC-0001-.*\.pdf$/),
  ]);
});

test("a job whose process died is finished when its owner asks", async () => {
  const { call, core } = await testToolbox();
  await abandonedJob(core, { status: "running", attempts: 1, lease_holder: "gone:1" });
  expect(await call("E1042", "get_document")).toMatchObject({ status: "ready" });
});

test("a running server takes up an abandoned job unasked", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { core } = await testToolbox();
  const { store } = await abandonedJob(core);
  vi.advanceTimersByTime(15_000);
  while ((await store.unfinished()).length > 0) await sleep(10);
  expect(await store.owned("E1042")).toMatchObject({ status: "ready" });
});

test("of several claims at once, one wins", async () => {
  const { store, id } = await abandonedJob((await testToolbox()).core);
  const claims = await Promise.all([1, 2, 3, 4].map(() => store.claim(id)));
  expect(claims.filter(Boolean)).toHaveLength(1);
});

test("a job waits for its write to commit, and is dropped with a rollback", async () => {
  const { call, core } = await testToolbox();
  const rolledBack = core.database.transaction(async () => {
    await call("E1042", "start_document", LETTER);
    await sleep(50);
    throw new Error("rolled back");
  });
  await expect(rolledBack).rejects.toThrow("rolled back");
  await core.database.transaction(async () => {
    await call("E1043", "start_document", LETTER);
    await sleep(50);
    expect(existsSync(join(core.folder, "documents"))).toBe(false);
  });
  expect(await call("E1042", "get_document")).toMatchObject({ code: "not_found" });
  await core.close();
  expect(readdirSync(join(core.folder, "documents"))).toHaveLength(1);
});

test("a job that keeps failing says so, and may be asked for again", async () => {
  const box = await companyPaying([]);
  const inTheWay = join(box.core.folder, "documents");
  writeFileSync(inTheWay, "");
  await box.call("E1042", "start_document", LETTER);
  await expect
    .poll(() => rendered(box, "E1042", "get_document"), { timeout: 20_000 })
    .toContain("could not be made");
  rmSync(inTheWay);
  await box.call("E1042", "start_document", LETTER);
  expect(await box.call("E1042", "get_document")).toMatchObject({
    document_id: "DOC-0002",
    status: "ready",
  });
});
