import { wordsOf } from "../../../import/cell.js";
import { BadFile, listOf, quoted } from "../../../import/findings.js";
import type { Job } from "../../../import/importer.js";
import type { Closure, Reach } from "./closure.js";

const REGIONAL =
  /^(common |public )?(regional|state|local|provincial|cantonal|municipal|territor(y|ial)|autonomous community)( legal| public| bank)?( holidays?)?$/;
const EVERYWHERE =
  /^(all( \p{L}+)?|national|nation ?wide|federal|global|everywhere|(company|country) ?wide|pan india)$/u;
const NOT_A_PLACE = /\b(holidays?|observed|substitute|lieu|tentative|day|only|many|several)\b/i;

export const isEverywhere = (text: string): boolean => EVERYWHERE.test(wordsOf(text));

/** Whether a type such as "State holiday", or a name's "(regional holiday)", marks a regional day. */
export function isRegional(name: string, types: readonly string[]): boolean {
  return [...bracketsIn(name), ...types].some((text) => REGIONAL.test(wordsOf(text)));
}

/** The places in "Founders Day (Northland)". */
export function placesInName(name: string): string[] {
  return bracketsIn(name)
    .map((text) => text.replace(/ only$/i, ""))
    .filter((text) => !NOT_A_PLACE.test(text) && !REGIONAL.test(wordsOf(text)))
    .flatMap(placesIn);
}

/** Reads "Bavaria, Saxony" or "National except Johor". Nothing for "All states". */
export function reachOf(text: string): Reach | undefined {
  const [kept = "", excepted] = text.split(/\b(?:except|excluding|but not)\b/i);
  if (excepted) return { places: placesIn(excepted), except: true };
  return !wordsOf(kept) || isEverywhere(kept) ? undefined : { places: placesIn(kept) };
}

function placesIn(text: string): string[] {
  return text
    .split(/[,;|/&]/)
    .map((place) => place.replace(/^(\s|and |[(['"])+|[\s)\]'".]+$/g, ""))
    .filter(Boolean);
}

function bracketsIn(name: string): string[] {
  return Array.from(name.matchAll(/\(([^()]*)\)/g), ([, text = ""]) => text);
}

/** What a place may be asked for by: "US-TX" is also "TX", and "England and Wales" is either. */
function keysOf(place: string): string[] {
  return [place, place.replace(/^[A-Z]{2}-/, ""), ...place.split(" and ")].map(wordsOf);
}

/**
 * Leaves out the days of other regions than those that `--region` or the calendar's own name give.
 * `--region` also takes a holiday by its name, since some lists do not say whose it is.
 */
export function inRegion({ options, findings }: Job, holidays: Closure[]): Closure[] {
  const asked = placesIn(options.region ?? "");
  const wanted = new Set(asked.flatMap(keysOf));
  const answersTo = ({ name, reach }: Closure): string[] => [
    ...(reach?.places ?? []).flatMap(keysOf),
    ...(reach?.except ? [] : [wordsOf(name), wordsOf(name.replace(/\(.*/, ""))]),
  ];
  const regional = holidays.filter(({ reach }) => reach);
  const places = [...new Set(regional.flatMap(({ reach }) => reach?.places ?? []))].sort();
  const known = new Set(regional.flatMap(answersTo)).add("all");
  const unknown = asked.find((place) => !keysOf(place).some((key) => known.has(key)));
  if (unknown && !regional.some(({ reach }) => reach?.except)) {
    const choice = places.length > 0 ? `Its regions are ${places.join(", ")}.` : "It names none.";
    throw new BadFile(`The file has no holiday of the region ${quoted(unknown)}. ${choice}`);
  }

  const taken = holidays.filter((holiday) => {
    const { name, calendar, reach } = holiday;
    if (!reach) return true;
    const own = keysOf(calendar);
    const isNamed = answersTo(holiday).some((key) => wanted.has(key) || own.includes(key));
    const isTaken = wanted.has("all") || isNamed !== Boolean(reach.except);
    if (!isTaken) findings.note("Not taken, as only some regions keep them (see --region)", name);
    return isTaken;
  });
  if (regional.length === 0) return taken;
  if (taken.length === 0)
    throw new BadFile(`Every holiday is regional. Give --region: ${listOf([...places, "all"])}.`);
  for (const { name, reach } of taken) findings.note(reach ? "Regional days taken" : "Taken", name);
  for (const place of places) findings.note("Regions that the file names", place);
  return taken;
}
