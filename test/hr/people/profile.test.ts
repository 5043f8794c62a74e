import { expect, test } from "vitest";
import { callerOf } from "../../../src/hr/people/callers.js";
import { previewOf, rendered } from "../../support/inspect-tool.js";
import { testToolbox } from "../../support/toolbox.js";

const HINDI = { name: "language", value: "Hindi" };

test("the profile has my details and my manager", async () => {
  const box = await testToolbox();
  await box.call("E1042", "remember_preference", HINDI);
  const mine = await rendered(box, "E1042", "get_my_profile");
  expect(mine).toContain("- Manager: Kavita Iyer, kavita@example.com");
  expect(mine).toContain("- Preferred language: Hindi");
  expect(await rendered(box, "E1001", "get_my_profile")).toContain("Manager: none on record");
});

test.each([undefined, "one request"])(
  "remember, forget and remember again all take effect (request id: %s)",
  async (requestId) => {
    const { call, core } = await testToolbox();
    const after = async (name: string, args: object) => {
      expect(await call("E1042", name, args, requestId)).toMatchObject({ duplicate: false });
      return (await callerOf(core, "E1042")).profile["preferred language"];
    };
    for (const forget of [{}, {}, { name: "Language" }, { name: "Language" }]) {
      expect(await after("remember_preference", HINDI)).toBe("Hindi");
      expect(await after("remember_preference", { ...HINDI, value: "Tamil" })).toBe("Tamil");
      expect(await after("remember_preference", HINDI)).toBe("Hindi");
      expect(await after("forget_preference", forget)).toBeUndefined();
    }
  },
);

test("previews say what is replaced or lost", async () => {
  const box = await testToolbox();
  await rendered(box, "E1042", "remember_preference", {
    name: "Preferred_Language",
    value: "Urdu",
  });
  await box.call("E1042", "remember_preference", { name: "name", value: "Pri" });
  expect(await previewOf(box, "E1042", "remember_preference", HINDI)).toContain('place of "Urdu"');
  expect(await previewOf(box, "E1042", "forget_preference")).toContain("language, name");
  expect(await previewOf(box, "E1042", "forget_preference", { name: "tone" })).toMatchObject({
    code: "not_found",
  });
  expect(await rendered(box, "E1042", "forget_preference", { name: "name" })).toBe(
    "I have forgotten your preferred name.",
  );
});

test("preferences are bounded, even when they arrive at once", async () => {
  const { call } = await testToolbox();
  const remember = (name: string, value = "yes") =>
    call("E1042", "remember_preference", { name, value });
  const results = await Promise.all(Array.from({ length: 14 }, (_, n) => remember(`item ${n}`)));
  expect(results.filter((result) => result.ok)).toHaveLength(12);
  expect(await remember(results.find((result) => result.ok).name, "no")).toMatchObject({
    ok: true,
  });
  for (const [name, value] of [["__proto__"], ["a", "x".repeat(121)], ["a", "two\nlines"]]) {
    expect(await remember(name, value)).toMatchObject({ code: "invalid_arguments" });
  }
});
