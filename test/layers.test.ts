import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

/** A folder imports only those on later lines. */
const LAYERS = [
  ["cli", "index.ts"],
  ["server", "web", "evals", "tool-agent.ts"],
  ["app"],
  ["hr"],
  ["import"],
  ["db"],
  ["agent"],
  ["offline"],
  ["models", "mcp"],
  ["search", "figures"],
  ["pipeline"],
  ["common"],
];
const folderOf = (file: string) => file.split(sep)[0];
const layerOf = (file: string) => LAYERS.findIndex((layer) => layer.includes(folderOf(file)));

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => ({ file, text: readFileSync(join("src", file), "utf8") }));
const byStem = new Map(sources.map(({ file }) => [file.replace(/\.tsx?$/, ".js"), file]));

/** Type imports and dynamic ones too. */
const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/(?:\bfrom |\bimport\(?\s*)"([^"\s]+)"/g)].map(([, specifier]) => ({
    file,
    specifier,
    target: specifier.startsWith(".") ? byStem.get(join(dirname(file), specifier)) : undefined,
  })),
);
const worded = (found: typeof imports) => found.map((one) => `${one.file} → ${one.specifier}`);
const targetsOf = (from: string) =>
  imports.flatMap(({ file, target }) => (file === from && target) || []);

test("every folder has a layer", () => {
  expect(sources.map(({ file }) => file).filter((file) => layerOf(file) < 0)).toEqual([]);
});

test("imports go down only", () => {
  const upwards = imports.filter(({ file, target }) => target && layerOf(target) < layerOf(file));
  expect(worded(upwards)).toEqual([]);
});

test("there is no import cycle", () => {
  const done = new Set<string>();
  const cycles: string[] = [];
  function visit(file: string, path: string[]) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (path.includes(file) || done.has(file)) return;
    for (const target of new Set(targetsOf(file))) visit(target, [...path, file]);
    done.add(file);
  }
  for (const { file } of sources) visit(file, []);
  expect(cycles).toEqual([]);
});

test("hrdesk/agent reaches nothing of HR", () => {
  const reached = new Set(["tool-agent.ts"]);
  for (const file of reached) for (const target of targetsOf(file)) reached.add(target);
  expect(reached).toContain(join("agent", "graph.ts"));
  expect([...reached].filter((file) => folderOf(file) === "hr")).toEqual([]);
});

test("the pipeline loads neither LangChain nor a database, and HR loads no LangChain", () => {
  const barred: Record<string, RegExp> = {
    hr: /^@langchain/,
    import: /^@langchain/,
    pipeline: /^(@langchain|kysely|pg$|better-sqlite3)/,
    common: /^(@langchain|kysely|pg$|better-sqlite3)/,
  };
  const found = imports.filter(({ file, specifier }) => barred[folderOf(file)]?.test(specifier));
  expect(worded(found)).toEqual([]);
});

test("only app reads the environment", () => {
  const readers = sources.filter(
    ({ file, text }) => folderOf(file) !== "app" && text.includes("process.env"),
  );
  // It turns off the runtime's telemetry, which only the environment can do.
  expect(readers.map(({ file }) => file)).toEqual([join("search", "encoder", "encoder.ts")]);
});
