import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readWorkbook } from "../../src/import/sheets.js";
import { company, workbook } from "./company.js";

/** A workbook whose XML is then edited, for what the writing library cannot make. */
async function edited(rows: unknown[][], edit: (xml: string) => string) {
  const parts = Object.entries(unzipSync(await workbook({ Data: rows })));
  const changed = parts.map(([name, part]) => [name, strToU8(edit(strFromU8(part)))]);
  return Buffer.from(zipSync(Object.fromEntries(changed), { level: 1 }));
}

test("an error cell refuses its row, and a bare date counts from the workbook's own day one", async () => {
  const { core, problems } = await company([]);
  const rows = [
    ["Employee ID", "Name", "Hire Date", "Notes"],
    ["1", "Asha Rao", 43207, 99],
  ];
  const errorIn = (address: string) => (xml: string) =>
    xml
      .replace(new RegExp(`<c r="${address}".*?</c>`), `<c r="${address}" t="e"><v>#REF!</v></c>`)
      .replace(/<workbookPr ?\/>|(?=<sheets>)/, '<workbookPr date1904="true"/>');
  expect(await problems("employees", await edited(rows, errorIn("C2")))).toBe(
    '2: "Hire Date" holds the spreadsheet error #REF!.',
  );
  expect(await problems("employees", await edited(rows, errorIn("D2")))).toBe("");
  expect(await core.people.byId("1")).toMatchObject({ hireDate: "2022-04-18" });
});

test("a formula that was saved without its result refuses its row", async () => {
  const { problems } = await company();
  const rows = [
    ["Employee ID", "Year", "PTO"],
    ...["007", "008", "012", "021"].map((id) => [id, 2027, 1]),
  ];
  const cells = {
    C2: "><f>1+1</f><v></v>",
    C3: '><f t="shared" si="0"/>',
    C4: ' t="str"><f>""</f><v></v>',
    C5: "><f>1-1</f><v>0</v>",
  };
  const bytes = await edited(rows, (xml) =>
    xml.replace(/<c r="(C[2-5])".*?<\/c>/g, (_, at) => `<c r="${at}"${cells[at]}</c>`),
  );
  expect(await problems("balances", bytes)).toMatch(/^2: "PTO" holds a formula.*\n3: [^\n]*$/);
});

test("unrounded formulas, and a sheet for each leave type", async () => {
  const { problems, slips, balances } = await company();
  const bytes = await workbook({
    "Jan 2027": [
      ["Emp Code", "Basic", "HRA", "DA", "Gross", "Net Pay"],
      ["007", 100 / 3, 100 / 3, 100 / 3, 100, 100],
    ],
    Casual: [
      ["Emp Code", "Balance"],
      ["007", 5],
    ],
  });
  expect(await problems("payslips", bytes, { currency: "INR" })).toBe("");
  expect((await slips("007"))[0].components.slice(2)).toEqual([
    "earning DA 3333",
    "earning Rounding 1",
  ]);
  expect(await problems("balances", bytes, { year: 2027 })).toBe("");
  expect(await balances()).toEqual(["007 Casual 5 days"]);
});

test.each([
  ["a zip bomb", (xml: string) => xml.replace("<sheetData>", (tag) => tag + " ".repeat(17 << 20))],
  [
    "a row far past the end of any sheet",
    (xml: string) => xml.replace('<row r="2"', '<row r="900000000"').replace("A2", "A900000000"),
  ],
])("%s is refused", async (_, edit) => {
  const bytes = await edited([["Name"], ["Asha"]], edit);
  await expect(readWorkbook(bytes, { megabytes: 16, seconds: 20 })).rejects.toThrow(
    "unpacks to more",
  );
});
