import { type Cell, isBlank, keyOf, textOf, wordsOf } from "./cell.js";
import { currencyCode } from "./codes.js";
import { BadFile, quoted } from "./findings.js";
import { type Column, type Header, type Layout, LIMITS } from "./table.js";

export const HEADER_WITHIN_ROWS = 50;

const WORD_BREAK = /_|(?<=[a-z]{2})(?=[A-Z\d])|(?<=[A-Za-z\d])(?<!Mc)(?=[A-Z][a-z]{2})/;

export interface FoundHeader<F extends string> extends Header<F> {
  /** The indexes of its first and last row, which differ in a header of two rows. */
  first: number;
  last: number;
}

/** Finds a layout's header in a sheet, and matches its columns to fields. `map` is `--map`. */
export class HeaderReader<F extends string> {
  private readonly aliases: Map<F, string[]>;
  private readonly everyAlias: Set<string>;
  private readonly pairs: { target: string; header: string }[];

  constructor(
    readonly layout: Layout<F>,
    map: string[] = [],
  ) {
    const written = Object.entries<string>(layout.aliases);
    this.aliases = new Map(written.map(([field, all]) => [field as F, all.split(",").map(keyOf)]));
    this.everyAlias = new Set([...this.aliases.values()].flat());
    // Several pairs may share one text, separated by commas.
    const pairs = map.flatMap((text) => text.split(/,(?=[^,=]+=)/)).filter((pair) => pair.trim());
    this.pairs = pairs.map((pair) => this.readPair(pair));
  }

  /** The row near the top that names the most fields. */
  find(rows: Cell[][]): FoundHeader<F> | undefined {
    const scores = rows.slice(0, HEADER_WITHIN_ROWS).map((row) => {
      const columns = columnsOf([], row);
      const named = Object.keys(this.match(columns).fields).length;
      return named > 0 && columns.length > 1 ? named + columns.length / LIMITS.columns : 0;
    });
    const best = Math.max(0, ...scores);
    return best > 0 ? this.at(rows, scores.indexOf(best)) : undefined;
  }

  at(rows: Cell[][], index: number): FoundHeader<F> {
    const [above = [], row = [], below = []] = [rows[index - 1], rows[index], rows[index + 1]];
    const single = this.match(columnsOf([], row));
    const keys = keyIndexes(this.layout, single);
    const continuesBelow =
      keys.length > 0 &&
      labelsIn(below).length > 1 &&
      labelsIn(below).some((column) => !row[column] || isUnit(textOf(below[column]))) &&
      keys.every((key) => !below[key] || below[key] === row[key] || isUnit(textOf(below[key])));
    if (continuesBelow)
      return { ...this.match(columnsOf(row, below)), first: index, last: index + 1 };
    // A title starts at the table's left edge; a lone group heading stands further in.
    const isGroupRow = labelsIn(above).some((column) => column > row.findIndex(Boolean));
    if (isGroupRow && !textOf(above.find(Boolean)).endsWith(":"))
      return { ...this.match(columnsOf(above, row)), first: index - 1, last: index };
    return { ...single, first: index, last: index };
  }

  match(columns: Column[]): Header<F> {
    const { aliases, unwanted } = this.layout;
    const fields: Header<F>["fields"] = {};
    for (const column of columns) {
      for (const { target } of this.pairs.filter(({ header }) => isCalled(column, header))) {
        if (target in aliases && fields[target as F]) continue;
        column.mappedTo = target;
        if (target in aliases) fields[target as F] = column;
      }
    }
    const free = new Map(
      columns
        .filter(({ mappedTo, title }) => !mappedTo && !unwanted?.test(wordsOf(title)))
        .map((column) => [column, keysOf(column).find((key) => this.everyAlias.has(key))]),
    );
    const twins: Column[] = [];
    for (const [field, names] of this.aliases) {
      const present = new Set(free.values());
      const best = !fields[field] && names.find((name) => present.has(name));
      const [column, ...rest] = [...free.keys()].filter((each) => best && free.get(each) === best);
      if (!column) continue;
      fields[field] = column;
      free.delete(column);
      twins.push(...rest.filter(({ title }) => keyOf(title) === keyOf(column.title)));
    }
    const taken = new Set<unknown>(Object.values(fields));
    const others = columns.filter((column) => !taken.has(column) && column.mappedTo !== "ignore");
    return { columns, fields, others, twins };
  }

  assertMapped(columns: Column[]): void {
    for (const { header } of this.pairs) {
      if (columns.some((column) => isCalled(column, header))) continue;
      throw new BadFile(`--map names the column ${quoted(header)}, which the file does not have.`);
    }
  }

  /** Reads `field=Header` or `Header=field`. */
  private readPair(pair: string): { target: string; header: string } {
    const targets = [...this.aliases.keys(), ...(this.layout.roles ?? []), "ignore"];
    const byName = (name: string): string | undefined =>
      targets.find((target) => keyOf(target) === keyOf(name));
    const byAlias = (name: string): string | undefined =>
      targets.find((target) => this.aliases.get(target as F)?.includes(keyOf(name)));
    const [left = "", right = ""] = pair.split("=").map((side) => side.trim());
    for (const find of right ? [byName, byAlias] : []) {
      const [onLeft, onRight] = [find(left), find(right)];
      if (onLeft) return { target: onLeft, header: right };
      if (onRight) return { target: onRight, header: left };
    }
    throw new BadFile(
      `--map takes field=Header, not ${quoted(pair)}. The fields are ${targets.join(", ")}.`,
    );
  }
}

/** Where a header has the layout's keys, best first. */
export function keyIndexes<F extends string>({ keys }: Layout<F>, { fields }: Header<F>): number[] {
  return keys.flatMap((key) => fields[key]?.index ?? []);
}

/** The indexes of a row's labels; none if it holds a figure, a date or an address. */
function labelsIn(row: Cell[]): number[] {
  const isData = row.some((cell) => /^\P{L}*\d\P{L}*$|\d{4}|@/u.test(textOf(cell)));
  return isData ? [] : row.flatMap((cell, index) => (cell ? [index] : []));
}

function isUnit(label: string): boolean {
  return (
    /^([([].*[)\]]|days|hours|hrs|amount|-)$/i.test(label) ||
    (/^[A-Z]{3}$/.test(label) && !!currencyCode(label))
  );
}

/** `daysWorked` and `days_worked` are "Days Worked". "DoJ" and "McLean" stay as they are. */
function withSpaces(label: string): string {
  return label.replace(/^[\w.]+(?= ?\(|$)/, (name) => {
    const words = name.split(WORD_BREAK).filter(Boolean);
    if (words.length < 2) return name;
    return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ");
  });
}

/** A merged cell holds its text only at its top left, so a group runs on to the next heading. */
function columnsOf(top: Cell[], bottom: Cell[]): Column[] {
  const columns: Column[] = [];
  let heading = "";
  const width = Math.min(Math.max(top.length, bottom.length), LIMITS.columns);
  for (let index = 0; index < width; index++) {
    const upper = withSpaces(textOf(top[index]));
    const lower = isBlank(bottom[index]) ? "" : withSpaces(textOf(bottom[index]));
    heading = lower && lower !== upper ? upper || heading : "";
    const isQualifier = heading && isUnit(lower);
    const label = isQualifier ? `${heading} (${lower.replace(/[()[\]]/g, "")})` : lower || upper;
    const group = isQualifier ? "" : heading;
    if (label) columns.push({ index, label, group, title: group ? `${group} / ${label}` : label });
  }
  return columns;
}

/** The names that a column answers to, best first: "Start Date (UTC)" is also "Start Date". */
function keysOf({ group, label }: Column): string[] {
  return [`${group} ${label}`, label, label.replace(/[([].*[)\]]/, "")].map(keyOf);
}

function isCalled(column: Column, header: string): boolean {
  return keysOf(column).slice(0, 2).includes(keyOf(header));
}
