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

let codes: Set<string> | undefined;

const signOf = (text: string): string => text.normalize("NFKC").toUpperCase().replace(/[. ]/g, "");

/** The ISO code for a code in any letter case, or for a symbol that only one currency uses. */
export function currencyCode(text: string): string | undefined {
  codes ??= new Set(Intl.supportedValuesOf("currency"));
  const sign = signOf(text);
  return codes.has(sign) ? sign : SYMBOLS[sign];
}

export function isCurrencySign(text: string): boolean {
  return currencyCode(text) !== undefined || signOf(text) in SHARED_SIGNS;
}

export function canMean(text: string, currency: string): boolean {
  return currencyCode(text) === currency || (SHARED_SIGNS[signOf(text)]?.test(currency) ?? false);
}
