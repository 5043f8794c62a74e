import type { DateRange } from "../common/dates.js";
import { type Fields, isRecord } from "../common/json.js";
import type { PartialDate, Reading } from "./figure.js";
import { figuresIn } from "./reader.js";
import { meaningOf, type Unit } from "./vocabulary.js";

export interface Quantity {
  value: number;
  unit?: Unit | undefined;
  currency?: string | undefined;
  /** Its place in a result, less any list positions: the rows of one column add up to a total. */
  column?: string;
  /** It was only a manner of speaking, so nothing is worked out from it. */
  loose?: boolean | undefined;
  /** It is from one of several passages, whose figures have nothing to do with each other. */
  inPassage?: boolean;
}

type Measure = Pick<Quantity, "unit" | "currency">;

/** Something that an answer may take figures from. */
export interface Source {
  id?: string;
  /** Read only if a figure is not found before it. */
  facts(): Facts;
  /** It was said in the conversation, so "Monday" in it is a date, and "3" may be a multiple. */
  spoken?: boolean;
  /** It is the last message, or a result that was looked up for it on purpose. */
  inPoint?: boolean;
  /** Newer results have come since, so only its plain numbers are still worked with. */
  superseded?: boolean;
}

export type Operand = Quantity & { source: Source };

/** With more numbers than this to choose from, nearly any small one is the sum of two. */
export const MOST_OPERANDS = 150;

/** What a figure may be worked out from. */
export interface Workings {
  today: string;
  /** What the answer has truly said so far. */
  answer: Source;
  recent: readonly Source[];
  operands(): Operand[];
  /** The answer is speaking of the days around a date, such as a weekend or the day of return. */
  nearby: boolean;
}

/** The figures that one message or tool result holds. */
export class Facts {
  readonly quantities: Quantity[] = [];
  readonly dates: PartialDate[] = [];
  readonly references = new Set<string>();
  readonly lists: { length: number; of: Unit | undefined }[] = [];
  /** A period that a tool turned down. Any part of it may be proposed instead. */
  refused: DateRange | undefined;

  static inText(text: string): Facts {
    const facts = new Facts();
    facts.#addText(text);
    return facts;
  }

  /** The amounts and references in `echoes` are left out. */
  static inData(data: unknown, echoes: readonly string[] = []): Facts {
    const facts = new Facts();
    facts.#addData(data, "", {});
    for (const { readings } of echoes.flatMap(figuresIn))
      for (const reading of readings) facts.#forget(reading);
    return facts;
  }

  add(reading: Reading, loose?: boolean): void {
    if (reading.kind === "date") this.dates.push(reading);
    else if (reading.kind === "reference") this.references.add(reading.id);
    else {
      const { value, unit, currency } = reading;
      this.quantities.push({ value, unit, currency, loose });
    }
  }

  #forget(reading: Reading): void {
    if (reading.kind === "reference") this.references.delete(reading.id);
    if (reading.kind !== "amount") return;
    const kept = this.quantities.filter(({ value }) => value !== reading.value);
    this.quantities.splice(0, Infinity, ...kept);
  }

  #addText(text: string): void {
    const before = this.dates.length;
    for (const { readings, loose } of figuresIn(text)) {
      // As a source, the 20 of "20 employees" is not the 20th of every month.
      const counts = readings[0]?.kind === "amount" && readings[0].ofThings;
      for (const reading of readings)
        if (!(counts && reading.kind === "date" && reading.day)) this.add(reading, loose);
    }
    const months = this.dates.slice(before).filter(({ year, month, day }) => year && month && !day);
    if (months.length > 2) this.lists.push({ length: months.length, of: "month" });
  }

  #addData(data: unknown, column: string, measure: Measure): void {
    if (Array.isArray(data)) {
      const before = this.dates.length;
      const first = this.quantities.length;
      for (const item of data) this.#addData(item, column, measure);
      for (const quantity of this.quantities.slice(first)) quantity.inPassage = !quantity.column;
      const dates = this.dates.slice(before).filter(({ month }) => month);
      const each = dates.every(({ day }) => day) ? "day" : "month";
      this.lists.push({ length: data.length, of: dates.length === data.length ? each : undefined });
    } else if (isRecord(data)) {
      const shared = measureOf(data) ?? measure;
      for (const [key, value] of Object.entries(data)) {
        if (/\d/.test(key)) this.#addText(key);
        this.#addData(value, `${column}.${key}`, measureInKey(key) ?? shared);
      }
    } else if (typeof data === "number" || /^-?\d+(\.\d+)?$/.test(String(data))) {
      this.#addNumber(data as number | string, column, measure);
    } else if (typeof data === "string") this.#addField(data);
  }

  /** Most fields of a long list are a date, an id or a word, which need no parsing. */
  #addField(text: string): void {
    const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text) ?? [];
    if (day) this.dates.push({ kind: "date", year: Number(year), month: Number(month), day: +day });
    else if (/^[A-Z]{2,}-\d{3,}$/.test(text)) this.references.add(text);
    else if (!/^[a-z_]+$/.test(text) || meaningOf(text)) this.#addText(text);
  }

  #addNumber(data: number | string, column: string, { unit, currency }: Measure): void {
    const value = Math.abs(Number(data));
    const isYear = /year$/i.test(column) && value >= 1900 && value < 2100;
    if (isYear) return void this.dates.push({ kind: "date", year: value });
    // Beside money, a small whole number counts something.
    const isCount = unit === "money" && data === Math.trunc(value) && value < 100;
    this.quantities.push({ value, column, ...(!isCount && { unit, currency }) });
    if (/cents$/i.test(column))
      this.quantities.push({ value: value / 100, unit: "money", currency, column });
    if (Number.isInteger(value)) this.references.add(`#${data}`);
  }
}

/** What a record says that its numbers are. */
function measureOf({ currency, unit }: Fields): Measure | undefined {
  const meaning = meaningOf(String(currency ?? unit).toLowerCase());
  if (currency) return { unit: "money", currency: meaning?.currency };
  return meaning?.unit && meaning;
}

/** As in `days_away` and `hoursPerDay`. */
function measureInKey(key: string): Measure | undefined {
  const [, snake, camel] =
    /(?:^|_)(day|hour|week|month|year)s(?![a-z])|(Day|Hour|Week|Month|Year)s/.exec(key) ?? [];
  return measureOf({ unit: snake ?? camel });
}
