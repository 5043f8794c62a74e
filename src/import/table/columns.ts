import { BadFile, quoted } from "../findings.js";
import type { ImportKind } from "../report.js";
import { wordsOf } from "./cell.js";

/** Each field's headers, best first, separated by commas. */
export type Aliases<F extends string> = Record<F, string>;

/** How the columns of one kind of file are recognised. */
export interface Layout<F extends string> {
  kind: ImportKind;
  aliases: Aliases<F>;
  /** The fields that say whom or what a row is about, best first. */
  keys: readonly F[];
  /** What `--map` may call any number of columns, besides `ignore`. */
  roles?: readonly string[];
  /** Words that keep a column from being a field, whatever else it is called. */
  unwanted?: RegExp;
  /** The field without which the file cannot be read, if one is missing. */
  lacks(header: Header<F>): string | undefined;
}

export interface Column {
  index: number;
  label: string;
  /** The merged heading above the label, in a header of two rows. */
  group: string;
  /** Group and label, as the report shows them. */
  title: string;
  /** The field or role that `--map` gave it. */
  mappedTo?: string;
}

export interface Header<F extends string> {
  columns: Column[];
  fields: Partial<Record<F, Column>>;
  /** Columns that are neither a field nor ignored by `--map`. */
  others: Column[];
  /** Columns that are named just as the one chosen for a field is. */
  twins: Column[];
}

const keyOf = (text: string): string => wordsOf(text).replaceAll(" ", "");

/** The names that a column answers to, best first: "Hire Date (UTC)" is also "Hire Date". */
function keysOf({ group, label }: Column): string[] {
  return [`${group} ${label}`, label, label.replace(/[([].*[)\]]/, "")].map(keyOf);
}

/** Gives a function that matches a header's columns to the layout's fields. */
export function columnMatcher<F extends string>(
  layout: Layout<F>,
  map: string[] = [],
): (columns: Column[]) => Header<F> {
  const aliases = (Object.entries(layout.aliases) as [F, string][]).map(
    ([field, names]) => [field, names.split(",").map(keyOf)] as const,
  );
  const everyAlias = new Set(aliases.flatMap(([, names]) => names));
  const pairs = readPairs(map, layout);
  return (columns) => {
    const fields: Header<F>["fields"] = {};
    for (const column of columns) {
      for (const { target } of pairs.filter(({ header }) => isCalled(column, header))) {
        if (target in layout.aliases && fields[target as F]) continue;
        column.mappedTo = target;
        if (target in layout.aliases) fields[target as F] = column;
      }
    }
    const free = new Map(
      columns
        .filter(({ mappedTo, title }) => !mappedTo && !layout.unwanted?.test(wordsOf(title)))
        .map((column) => [column, keysOf(column).find((key) => everyAlias.has(key))]),
    );
    const twins: Column[] = [];
    for (const [field, names] of aliases.filter(([field]) => !fields[field])) {
      const present = new Set(free.values());
      const best = names.find((name) => present.has(name));
      const [column, ...rest] = [...free.keys()].filter((each) => best && free.get(each) === best);
      if (!column) continue;
      fields[field] = column;
      free.delete(column);
      twins.push(...rest.filter(({ title }) => keyOf(title) === keyOf(column.title)));
    }
    const taken = new Set<unknown>(Object.values(fields));
    const others = columns.filter((column) => !taken.has(column) && column.mappedTo !== "ignore");
    return { columns, fields, others, twins };
  };
}

function isCalled(column: Column, header: string): boolean {
  return keysOf(column).slice(0, 2).includes(keyOf(header));
}

/** Reads `field=Header` or `Header=field`; several may share one text, separated by commas. */
function readPairs(map: string[], layout: Layout<string>): { target: string; header: string }[] {
  const targets = [...Object.keys(layout.aliases), ...(layout.roles ?? []), "ignore"];
  const byName = (name: string): string | undefined =>
    targets.find((target) => keyOf(target) === keyOf(name));
  const byAlias = (name: string): string | undefined =>
    targets.find((target) => layout.aliases[target]?.split(",").map(keyOf).includes(keyOf(name)));
  return map
    .flatMap((text) => text.split(/,(?=[^,=]+=)/))
    .filter((pair) => pair.trim())
    .map((pair) => {
      const [left = "", right = ""] = pair.split("=").map((side) => side.trim());
      for (const find of right ? [byName, byAlias] : []) {
        const [onLeft, onRight] = [find(left), find(right)];
        if (onLeft) return { target: onLeft, header: right };
        if (onRight) return { target: onRight, header: left };
      }
      throw new BadFile(
        `--map takes field=Header, not ${quoted(pair)}. The fields are ${targets.join(", ")}.`,
      );
    });
}

export function assertMapped(columns: Column[], layout: Layout<string>, map: string[] = []): void {
  for (const { header } of readPairs(map, layout)) {
    if (columns.some((column) => isCalled(column, header))) continue;
    throw new BadFile(`--map names the column ${quoted(header)}, which the file does not have.`);
  }
}
