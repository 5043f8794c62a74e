import { once } from "../common/async.js";
import { byArithmetic, isAmount } from "./arithmetic.js";
import { byCalendar, byDaysBetween, isDate, isDayInPoint, isLaterTwin } from "./calendar.js";
import { Facts, MOST_OPERANDS, type Source, type Workings } from "./facts.js";
import type { Figure, Reading } from "./figure.js";

/** How many characters away a later figure, or a word such as "weekend", may still explain one. */
const REACH = 100;
const FEW_DAYS = 5;

export interface Sources {
  today: string;
  recent: readonly Source[];
  /** These may be quoted, but nothing is worked out from them. */
  older: readonly Source[];
}

/** Finds where each figure of one answer comes from. */
export class FigureCheck {
  /** The sources that its figures are in or follow from. */
  readonly used = new Set<Source>();
  readonly #workings: Workings;
  readonly #older: readonly Source[];
  readonly #waiting: Figure[] = [];
  #nearbyAt = -Infinity;

  constructor({ today, recent, older }: Sources) {
    const said = new Facts();
    const operands = once(() =>
      recent
        .flatMap((source) => source.facts().quantities.map((each) => ({ ...each, source })))
        .filter(({ value, column, source }) => value > 0 && (column || !source.superseded))
        .slice(0, MOST_OPERANDS),
    );
    const answer = { facts: () => said, spoken: true };
    this.#workings = { today, answer, recent, operands, nearby: false };
    this.#older = older;
  }

  /** The first figure that has no source. Words that come soon after it may still give it one. */
  get unsourced(): Figure | undefined {
    return this.#waiting[0];
  }

  add(figure: Figure): void {
    const waiting = this.#waiting;
    if (waiting[0] && figure.start > waiting[0].start + REACH) return;
    if (figure.nearby) this.#nearbyAt = figure.start;
    else if (!this.#hasSource(figure)) return void waiting.push(figure);
    while (waiting[0] && this.#hasSource(waiting[0])) waiting.shift();
  }

  #hasSource({ start, readings, loose, mood }: Figure): boolean {
    const workings = this.#workings;
    const said = workings.answer.facts();
    workings.nearby = Math.abs(start - this.#nearbyAt) <= REACH;
    const quoted = (reading: Reading): Source[] | undefined =>
      this.#quoted(reading, workings.recent);
    if (loose) {
      const dates = readings.filter((reading) => reading.kind === "date");
      if (mood === "asserted" && !isDayInPoint(dates, workings)) return false;
      for (const reading of readings)
        if ("daysAway" in reading || (reading.kind === "amount" && quoted(reading)))
          said.add(reading);
      return true;
    }
    const searches = [
      quoted,
      (reading: Reading) => this.#derived(reading),
      (reading: Reading) => this.#quoted(reading, this.#older),
    ];
    for (const search of searches) {
      for (const reading of readings) {
        const found = search(reading);
        if (!found) continue;
        said.add(this.#completed(reading, found[0]));
        for (const source of found) this.used.add(source);
        return true;
      }
    }
    const isHarmless =
      mood === "supposed" || (mood === "proposed" && this.#mayPropose(readings[0]!));
    if (isHarmless) said.add(readings[0]!);
    return isHarmless;
  }

  /** A few days may be proposed, and a date if this turn holds none that it could be misquoting. */
  #mayPropose(reading: Reading): boolean {
    if (reading.kind !== "date") return reading.kind === "amount" && reading.value <= FEW_DAYS;
    return !this.#workings.recent.some(
      ({ inPoint, facts }) => inPoint && facts().dates.some(({ day, month }) => day && month),
    );
  }

  /** "The 26th" is a whole date, once it is known which. */
  #completed(reading: Reading, source: Source | undefined): Reading {
    if (reading.kind !== "date" || !reading.day || reading.month) return reading;
    const { today } = this.#workings;
    return source?.facts().dates.find((known) => isDate(reading, known, today)) ?? reading;
  }

  #quoted(reading: Reading, sources: readonly Source[]): Source[] | undefined {
    const { today } = this.#workings;
    const source = sources.find(({ facts, spoken }) => {
      const { references, dates, quantities } = facts();
      if (reading.kind === "reference") return references.has(reading.id);
      if (reading.kind === "amount")
        return quantities.some((known) => isAmount(reading, known, spoken));
      return dates.some(
        (known) =>
          isDate(reading, known, today) &&
          (reading.year || !isLaterTwin(known, dates, this.#workings)),
      );
    });
    return source && [source];
  }

  #derived(reading: Reading): Source[] | undefined {
    if (reading.kind === "reference") return undefined;
    if (reading.kind === "date") return byCalendar(reading, this.#workings);
    return byArithmetic(reading, this.#workings) ?? byDaysBetween(reading, this.#workings);
  }
}
