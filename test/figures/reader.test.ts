import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, dayOf, monthNumberOf, yearOf } from "../../src/common/dates.js";
import type { Reading } from "../../src/figures/figure.js";
import { FigureReader, figuresIn } from "../../src/figures/reader.js";

function word(reading: Reading) {
  if (reading.kind === "reference") return reading.id;
  if (reading.kind === "amount") return [reading.value, reading.unit ?? []].flat().join(" ");
  return [reading.year, reading.month, reading.day].map((part) => part ?? "_").join("/");
}
const claimsIn = (text: string) =>
  figuresIn(text)
    .filter(({ loose }) => !loose)
    .map(({ readings }) => word(readings[0]));

const READINGS: [string, ...string[]][] = [
  ["₹1,18,000", "118000 money"],
  ["118.000,00 €", "118000 money"],
  ["Rs.118000/-", "118000 money"],
  ["INR118,000.50", "118000.5 money"],
  ["3 040,44 £", "3040.44 money"],
  ["CHF 1'200", "1200 money"],
  ["1.2 lakh rupees", "120000 money"],
  ["one lakh eighteen thousand rupees", "118000 money"],
  ["1 लाख 20 हज़ार 250 रुपये", "120250 money"],
  ["साढ़े सात सौ रुपये", "750 money"],
  ["**twelve** days", "12 day"],
  ["Your balance is twenty-seven.", "27"],
  ["five earned leave days", "5 day"],
  ["five and a half days, or 5½ days", "5.5 day", "5.5 day"],
  ["one hundred and five hours", "105 hour"],
  ["between four and five days", "4", "5 day"],
  ["siebenundzwanzig Urlaubstage", "27 day"],
  ["fünfeinhalb Tage", "5.5 day"],
  ["quatre-vingt-seize heures", "96 hour"],
  ["cinq jours et demi", "5.5 day"],
  ["treinta y dos días, once días", "32 day", "11 day"],
  ["१२ दिन, बारह दिन", "12 day", "12 day"],
  ["١٢", "12"],
  ["残りは12日です", "12 day"],
  ["a 60-day notice, 96h, 12 %", "60 day", "96 hour", "12 percent"],
  ["26th January", "_/1/26"],
  ["the twenty-sixth of January 2027", "2027/1/26"],
  ["Monday, Nov. 9th, 2026", "2026/11/9"],
  ["26-Jan-2027", "2027/1/26"],
  ["2027\\-01\\-26", "2027/1/26"],
  ["12/28–12/31", "_/12/28", "_/12/28", "_/12/31", "_/12/31"],
  ["half a million", "500000"],
  ["26.01.2027", "2027/1/26"],
  ["2026年10月20日", "2026/10/20"],
  ["20 października", "_/10/20"],
  ["19, 21 and 22 October", "_/10/19", "_/10/21", "_/10/22"],
  ["October 19–23, 2026", "2026/10/19", "2026/10/23"],
  ["vom 30. bis zum 2. November", "_/10/30", "_/11/2"],
  ["del 19 al 23 de octubre de 2026", "2026/10/19", "2026/10/23"],
  ["September 2026", "2026/9/_"],
  ["in September 12 days", "12 day"],
  ["up to 5 may be carried over", "5"],
  ["36 December", "_/12/36"],
  ["**LR\\-0042** or e1042", "LR-0042", "E1042"],
  ["CASE-T28BVNFN", "CASE-T28BVNFN"],
  ["1. Open it\n2) Sign it\n**3.** Send it"],
  ["Form 16, 401(k), 401k, Section 80C, W-2, P60, COVID-19, Q3, FY26"],
  ["24/7, from 9:30 to 5 pm, or 17:00", "9:30", "5:00", "5:00"],
  ["ord_8f3k29, SAVE20, india.md", "ORD_8F3K29", "SAVE20", "INDIA.MD"],
  ["10万6,450円", "106450 money"],
  ["Sep '26", "2026/9/_"],
  ["| 1 | Casual | 4 |\n| 2 | Sick | 7 |", "4", "7"],
  ["Your balance:\n27. That is all.", "27"],
  ["once a year, one of the two, due on the first day"],
];

test.each(READINGS)("%j", (text, ...claims) => expect(claimsIn(text)).toEqual(claims));

const LOCALES = ["en-US", "en-IN", "en-GB", "de-DE", "fr-FR", "es-ES", "pt-BR", "hi-IN-u-nu-deva"];

test("amounts and dates are read as each locale writes them", () => {
  const given = [
    fc.constantFrom(...LOCALES),
    fc.integer({ min: 1, max: 2e9 }),
    fc.nat(2000),
  ] as const;
  fc.assert(
    fc.property(...given, (locale, cents, days) => {
      const money = (cents / 100).toLocaleString(locale, { style: "currency", currency: "EUR" });
      expect(claimsIn(money)).toEqual([`${cents / 100} money`]);
      const date = addDays("2026-01-01", days);
      const written = new Date(date).toLocaleDateString(locale, {
        dateStyle: "full",
        timeZone: "UTC",
      });
      expect(claimsIn(written)).toEqual([`${yearOf(date)}/${monthNumberOf(date)}/${dayOf(date)}`]);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test("an amount is the same amount whatever stands around it", () => {
  const around = [
    fc.constantFrom("It is ", "It is £", "(", "| ", "**", "Net: -"),
    fc.constantFrom(".", ". Next", ", and", ")", " |", "**.", "!", "/-", ""),
  ] as const;
  const amounts = fc.tuple(fc.integer({ min: 1, max: 2e8 }), fc.boolean());
  fc.assert(
    fc.property(amounts, ...around, ([cents, useGrouping], before, after) => {
      const written = (cents / 100).toLocaleString("en", { useGrouping, minimumFractionDigits: 2 });
      const figures = figuresIn(before + written + after).filter(({ loose }) => !loose);
      expect(figures).toHaveLength(1);
      expect(figures[0].readings).toContainEqual(expect.objectContaining({ value: cents / 100 }));
    }),
    { seed: 4, numRuns: 3000 },
  );
});

test("however a text is cut, the same figures are read, and none is settled before it is read", () => {
  const texts = fc
    .array(fc.constantFrom(...READINGS.map(([text]) => text), "and", "left", "\n"), {
      maxLength: 5,
    })
    .chain((parts) => fc.constantFrom(" ", ", ", ". ").map((joiner) => parts.join(joiner)));
  fc.assert(
    fc.property(texts, fc.infiniteStream(fc.integer({ min: 1, max: 9 })), (text, sizes) => {
      const whole = figuresIn(text);
      const reader = new FigureReader();
      const read = [];
      for (let at = 0; at < text.length;) {
        const { figures, settled } = reader.push(text.slice(at, (at += sizes.next().value)));
        read.push(...figures);
        const next = whole.slice(read.length).find(({ loose }) => !loose);
        // A code's first letters may look like a word.
        if (next && next.readings[0].kind !== "reference")
          expect(settled).toBeLessThanOrEqual(next.start);
      }
      expect([...read, ...reader.end()]).toEqual(whole);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("plain words do not wait, and a figure waits only for its end", () => {
  const reader = new FigureReader();
  const settledAfter = (piece: string) => reader.push(piece).settled;
  expect(["You", " have", " 1", "2 da", "ys", " left"].map(settledAfter)).toEqual([
    3, 8, 9, 9, 9, 21,
  ]);
});
