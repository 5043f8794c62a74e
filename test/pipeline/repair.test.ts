import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { fitResult } from "../../src/pipeline/steps/budget.js";
import { repairArguments } from "../../src/pipeline/steps/repair.js";
import { legalToolName } from "../../src/pipeline/tool.js";

const schema = z.toJSONSchema(
  z.object({
    count: z.number().optional(),
    leave_type: z.enum(["earned", "sick leave"]).optional(),
    flag: z.boolean().optional(),
    text: z.string().optional(),
    either: z.union([z.string(), z.number()]).optional(),
    nullable: z.string().nullable().optional(),
    rows: z.array(z.object({ n: z.number() })).optional(),
  }),
);

test.each([
  [
    { count: " 03 ", flag: "TRUE", text: 7 },
    { count: 3, flag: true, text: "7" },
  ],
  [{ leaveType: "Sick_Leave" }, { leave_type: "sick leave" }],
  [{ count: "", leave_type: "", flag: null }, {}],
  [{ rows: '[{"n":"1"}]' }, { rows: [{ n: 1 }] }],
  ['{"count":"2"}', { count: 2 }],
])("%j has one reading", (given, repaired) => {
  expect(repairArguments(given, schema)).toEqual(repaired);
});

test.each([
  { count: "1,000" },
  { count: "123456789012345678" },
  { either: "3" },
  { nullable: null },
  { text: "" },
  { flag: "maybe" },
])("%j is left alone", (given) => {
  expect(repairArguments(given, schema)).toEqual(given);
});

test("valid arguments never change", () => {
  const valid = fc.record(
    {
      count: fc.integer(),
      text: fc.oneof(fc.string(), fc.json()),
      either: fc.oneof(fc.string(), fc.integer()),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(valid, (args) => void expect(repairArguments(args, schema)).toEqual({ ...args })),
    { seed: 1 },
  );
});

test("any result fits any budget", () => {
  fc.assert(
    fc.property(
      fc.jsonValue({ depthSize: "large" }),
      fc.integer({ min: 200, max: 900 }),
      (value, limit) => {
        expect(
          JSON.stringify(fitResult({ ok: true, value, padding: "x".repeat(500) }, limit)).length,
        ).toBeLessThanOrEqual(limit);
      },
    ),
    { seed: 1 },
  );
});

test("any two names become legal, stable and distinct", () => {
  const name = fc.string({ unit: "grapheme", maxLength: 90, size: "max" });
  fc.assert(
    fc.property(name, name, (a, b) => {
      expect(legalToolName(a)).toMatch(/^[a-zA-Z_][\w-]{0,63}$/);
      expect(legalToolName(legalToolName(a))).toBe(legalToolName(a));
      expect(legalToolName(a) === legalToolName(b)).toBe(a === b);
    }),
    { seed: 1 },
  );
});
