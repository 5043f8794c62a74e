import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

const LAYERS = [
  ["cli", "index.ts"],
  ["server", "web", "evals"],
  ["app"],
  ["agent", "models", "mcp", "selection"],
  ["tools", "store", "importers", "auth"],
  ["hr"],
  ["runtime", "text"],
];
const layerOf = (folder: string) => LAYERS.findIndex((layer) => layer.includes(folder));

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => ({
    file,
    folder: file.split(sep)[0],
    text: readFileSync(join("src", file), "utf8"),
  }));

const imports = sources.flatMap(({ file, folder, text }) =>
  [...text.matchAll(/(?:\bfrom |\bimport\(?\s*)"([^"\s]+)"/g)].map(([, specifier]) => ({
    file,
    folder,
    specifier,
    target: specifier.startsWith(".")
      ? relative("src", join("src", dirname(file), specifier)).split(sep)[0]
      : undefined,
  })),
);

test("every folder has a layer", () => {
  expect(sources.filter(({ folder }) => layerOf(folder) < 0).map(({ file }) => file)).toEqual([]);
});

test("imports go down only", () => {
  expect(
    imports.filter(({ folder, target }) => target && layerOf(target) < layerOf(folder)),
  ).toEqual([]);
});

test("the agent, models, MCP and selection know nothing of HR", () => {
  const aboutHr = [...LAYERS[4], "hr"];
  expect(
    imports.filter(({ folder, target }) => layerOf(folder) === 3 && aboutHr.includes(target!)),
  ).toEqual([]);
});

test("the rules and the runtime load neither LangChain nor a database", () => {
  const outside = /^(@langchain|kysely|pg$|better-sqlite3)/;
  expect(
    imports.filter(({ folder, specifier }) => layerOf(folder) >= 5 && outside.test(specifier)),
  ).toEqual([]);
});

test("only app reads the environment", () => {
  const readers = sources.filter(
    ({ folder, text }) => folder !== "app" && text.includes("process.env"),
  );
  expect(readers.map(({ file }) => file)).toEqual([]);
});
