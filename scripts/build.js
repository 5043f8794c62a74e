// Builds dist/. Name parts to build only those: node scripts/build.js code web types
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { build } from "esbuild";

const require = createRequire(import.meta.url);
const common = { bundle: true, format: "esm", platform: "node", target: "node20" };

// Every question loads these. Bundled, they cost a few files to read in place of a thousand.
const ON_THE_START_PATH =
  /^(@langchain\/(core|langgraph.*)|@opentelemetry\/api|zod|kysely|commander|cockatiel|@cfworker\/json-schema|stemmer|fastest-levenshtein|csv-parse|decimal\.js|lru-cache|@modelcontextprotocol\/(client|server))$/;

// zod's translations are a third of it, and only its English is used.
const withoutZodLocales = {
  name: "without-zod-locales",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

async function code() {
  for (const folder of ["lib", "cli", "workers"]) {
    rmSync(`dist/${folder}`, { recursive: true, force: true });
  }
  const workers = readdirSync("src", { recursive: true })
    .filter((file) => file.endsWith(".worker.ts"))
    .map((file) => ({ in: `src/${file}`, out: basename(file, ".worker.ts") }));
  const external = Object.keys(require("../package.json").dependencies).filter(
    (name) => !ON_THE_START_PATH.test(name) && !name.startsWith("@langchain/"),
  );
  const program = {
    ...common,
    splitting: true,
    external,
    // Less to parse at each start. Names stay, for stack traces.
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [withoutZodLocales],
    // Bundled CommonJS packages still call require() for Node's own modules.
    banner: {
      js: 'import { createRequire as __requireFrom } from "node:module"; const require = __requireFrom(import.meta.url);',
    },
  };
  await Promise.all([
    // The library shares LangChain and zod with the program that imports it.
    build({
      ...common,
      entryPoints: ["src/index.ts", "src/tool-agent.ts"],
      outdir: "dist/lib",
      splitting: true,
      packages: "external",
    }),
    build({ ...program, entryPoints: workers, outdir: "dist/workers" }),
    build({ ...program, entryPoints: ["src/cli/hrdesk.ts"], outdir: "dist/cli" }),
  ]);
}

async function web() {
  const vite = await import("vite");
  await vite.build({ root: "src/web", logLevel: "warn" });
}

function types() {
  const tsc = require.resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json"], { stdio: "inherit" });
}

const parts = { code, web, types };
const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(parts)) await parts[name]();
if (named.length === 0 || named.includes("web")) writeFileSync("dist/built", "");
