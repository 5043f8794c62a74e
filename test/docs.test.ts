import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const manual = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));
const pages = ["README.md", ...manual];

const read = (file: string) => readFileSync(file, "utf8");
const proseOf = (page: string) => read(page).replace(/^ *```[^]*?^ *```/gm, "");
const captures = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, found]) => found);

/** As GitHub makes them from headings. */
const anchorsOf = (page: string) =>
  captures(proseOf(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(page: string, link: string): boolean {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each([...pages, "CHANGELOG.md"])("every relative link and anchor in %s exists", (page) => {
  const links = captures(proseOf(page), /\]\((?!https?:)([^)\s]+)\)/g);
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

test.each(pages)("every path of the repository in %s exists", (page) => {
  const paths = captures(read(page), /\b((?:src|test|bench|examples|graphs)\/[\w./-]*[\w/])/g);
  // The walk-through has its reader create the files that are named for expenses.
  expect(paths.filter((path) => !existsSync(path) && !path.includes("expenses"))).toEqual([]);
});

test("the README lists every page", () => {
  expect(manual.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("every page that the code and its settings name exists", () => {
  const code = ["src", "bench", "examples"]
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
    )
    .filter((file) => /\.[jt]sx?$/.test(file) && !file.includes("node_modules"));
  const named = [...code, ".env.example", "compose.yaml"].flatMap((file) =>
    captures(read(file), /\b(docs\/[\w-]+\.md)/g),
  );
  expect(named).toContain("docs/api.md");
  expect(named.filter((page) => !existsSync(page))).toEqual([]);
});
