import { once } from "../common/async.js";
import { wordsOf } from "./cell.js";

const OTHER_NAMES = {
  GB: "uk, gbr, great britain, britain, england, scotland, wales, northern ireland",
  US: "usa, united states of america, america",
  IN: "ind, bharat",
  AE: "uae, are",
  SA: "ksa, sau",
  AU: "aus",
  BR: "bra",
  CA: "can",
  CH: "che",
  CN: "chn",
  CZ: "czech republic, cze",
  DE: "deu, deutschland",
  ES: "esp",
  FR: "fra",
  HK: "hong kong, hkg",
  IE: "irl, republic of ireland",
  IT: "ita",
  JP: "jpn",
  KR: "korea, republic of korea, kor",
  MX: "mex",
  NL: "nld, holland",
  NZ: "nzl",
  PH: "phl",
  PL: "pol",
  SG: "sgp",
  TR: "turkey, tur",
  ZA: "zaf",
};

// The runtime still lists these zones under their former names.
const RENAMED_ZONES: Record<string, string> = {
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
};

const codesByName = once(listCountries);

const countryKey = (name: string): string => wordsOf(name).replace(/\b(the|and)\b| /g, "");

/** ISO 3166 alpha-2, from that code or an English name. */
export function countryCode(text: string): string | undefined {
  return codesByName().get(countryKey(text));
}

const codesByCity = once(listCities);

/** The country of a city that a time zone is named after, spelt with its capitals. */
export function countryOfCity(city: string): string | undefined {
  return /^[A-Z]/.test(city) ? codesByCity().get(city) : undefined;
}

function listCities(): Map<string, string> {
  const cities = [...new Set(codesByName().values())].flatMap((code) =>
    zonesOf(code).flatMap((zone): [string, string][] => {
      // The oceans' zones are islands, with names such as Christmas and Easter.
      const city = /^(?:Africa|America|Asia|Australia|Europe)\/(\w+)$/.exec(
        RENAMED_ZONES[zone] ?? zone,
      )?.[1];
      return city ? [[city.replaceAll("_", " "), code]] : [];
    }),
  );
  return new Map(cities);
}

function listCountries(): Map<string, string> {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const countries = new Map<string, string>();
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
    const name = names.of(code);
    const isCurrent = name && new Intl.Locale(`und-${code}`).region === code;
    if (isCurrent && zonesOf(code).length > 0)
      countries.set(countryKey(code), code).set(countryKey(name), code);
  }
  for (const [code, others] of Object.entries(OTHER_NAMES)) {
    for (const name of others.split(",")) countries.set(countryKey(name), code);
  }
  return countries;
}

function zonesOf(country: string): string[] {
  // A property until Node 22, and a method since.
  const locale: Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] } = new Intl.Locale(
    `und-${country}`,
  );
  return locale.getTimeZones?.() ?? locale.timeZones ?? [];
}

const zonesByCountry = new Map<string, string | undefined>();

/** The time zone of a country whose clocks all agree. */
export function onlyZoneOf(country: string): string | undefined {
  if (!zonesByCountry.has(country)) {
    const zones = zonesOf(country);
    const clocks = zones.map((timeZone) =>
      ["2026-01-15", "2026-07-15"]
        .map((day) => new Date(day).toLocaleString("en", { timeZone }))
        .join(),
    );
    const zone = new Set(clocks).size === 1 ? zones[0] : undefined;
    zonesByCountry.set(country, zone && (RENAMED_ZONES[zone] ?? zone));
  }
  return zonesByCountry.get(country);
}

const SYMBOLS: Record<string, string> = {
  "₹": "INR",
  "£": "GBP",
  "€": "EUR",
  "₩": "KRW",
  "₪": "ILS",
  "₦": "NGN",
  "₱": "PHP",
  "₫": "VND",
  "₺": "TRY",
  "฿": "THB",
  US$: "USD",
  A$: "AUD",
  CA$: "CAD",
  NZ$: "NZD",
  HK$: "HKD",
  S$: "SGD",
  R$: "BRL",
};

/** Signs that several currencies share, with the currencies that each may mean. */
const SHARED_SIGNS: Record<string, RegExp> = {
  $: /^(..D|MXN|ARS|CLP|COP|UYU|DOP|BRL)$/,
  "¥": /^(JPY|CNY)$/,
  RS: /^(INR|PKR|LKR|NPR|MUR|SCR)$/,
  KR: /^(SEK|NOK|DKK|ISK)$/,
};

const currencies = once(() => new Set(Intl.supportedValuesOf("currency")));

const signOf = (text: string): string => text.normalize("NFKC").toUpperCase().replace(/[. ]/g, "");

/** The ISO code for a code in any letter case, or for a symbol that only one currency uses. */
export function currencyCode(text: string): string | undefined {
  const sign = signOf(text);
  return currencies().has(sign) ? sign : SYMBOLS[sign];
}

export function isCurrencySign(text: string): boolean {
  return currencyCode(text) !== undefined || signOf(text) in SHARED_SIGNS;
}

export function canMean(text: string, currency: string): boolean {
  return currencyCode(text) === currency || (SHARED_SIGNS[signOf(text)]?.test(currency) ?? false);
}
