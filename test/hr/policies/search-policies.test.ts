import { expect, test } from "vitest";
import { importPolicyBytes } from "../../support/handbook.js";
import { testToolbox } from "../../support/toolbox.js";

test("each person gets their own country's passage, and those for everyone", async () => {
  const { call } = await testToolbox();
  const best = async (as: string, query: string) =>
    ((await call(as, "search_policies", { query })).results as object[])[0];
  const vacation = "How much vacation do I get?";
  expect(await best("E1042", vacation)).toMatchObject({
    source: "india.md",
    heading: "India › Earned leave",
  });
  expect(await best("E2001", vacation)).toMatchObject({
    source: "united-kingdom.md",
    text: expect.stringContaining("25 days"),
  });
  expect(await best("E3001", "My grandmother died")).toMatchObject({ source: "handbook.md" });
  expect(await call("E3001", "search_policies", { query: "gratuity" })).toMatchObject({
    code: "not_found",
    hint: expect.stringContaining("raise_ticket"),
  });
});

test("an import through another connection is seen at once, and rendered as text with its source", async () => {
  const { call, env, toolbox } = await testToolbox();
  const search = () => call("E1042", "search_policies", { query: "Can I bring my dog?" });
  expect(await search()).toMatchObject({ code: "not_found" });

  const other = await testToolbox({ env });
  await importPolicyBytes(other.core, {
    name: "pets.txt",
    bytes: Buffer.from("Pets are <b>welcome</b>."),
  });
  const tool = toolbox.builtIn.find(({ name }) => name === "search_policies")!;
  expect(tool.render!(await search(), {})).toBe(
    "**pets**\n\n> Pets are \\<b\\>welcome\\</b\\>.\n\nSource: pets.txt",
  );
});
