import { build } from "esbuild";
import { expect, test } from "vitest";

test("of the server's code, the page holds only the pure rules that it shares", async () => {
  const { metafile } = await build({
    entryPoints: ["src/web/main.tsx"],
    bundle: true,
    packages: "external",
    loader: { ".css": "empty", ".svg": "empty" },
    write: false,
    metafile: true,
  });
  const shared = Object.entries(metafile.inputs).filter(([file]) => !file.startsWith("src/web/"));
  expect(shared.map(([file]) => file)).toContain("src/hr/cases/mentions.ts");
  // Whatever reads a database, a file or the network does so through a package or Node itself.
  const packages = shared.flatMap(([, { imports }]) => imports.filter(({ external }) => external));
  expect(packages.map(({ path }) => path).filter((path) => path !== "stemmer")).toEqual([]);
});
