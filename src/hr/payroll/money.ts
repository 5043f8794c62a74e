const decimalsByCurrency = new Map<string, number>();

/** How many decimals a currency has: 2 for INR, 0 for JPY, 3 for KWD. */
export function decimalsOf(currency: string): number {
  let decimals = decimalsByCurrency.get(currency);
  if (decimals === undefined) {
    const format = new Intl.NumberFormat("en", { style: "currency", currency });
    decimals = format.resolvedOptions().maximumFractionDigits ?? 2;
    decimalsByCurrency.set(currency, decimals);
  }
  return decimals;
}

/** 243754 GBP is "2437.54". */
export function toMajorUnits(minorUnits: number, currency: string): string {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(minorUnits)).padStart(decimals + 1, "0");
  const whole = digits.slice(0, digits.length - decimals);
  const fraction = decimals > 0 ? `.${digits.slice(-decimals)}` : "";
  return `${minorUnits < 0 ? "-" : ""}${whole}${fraction}`;
}

/** "2437.54" GBP is "GBP 2,437.54". The amount stays text, so no digit is lost. */
export function formatMoney(majorUnits: string, currency: string): string {
  return `${currency} ${groupDigits(majorUnits)}`;
}

export function groupDigits(decimal: string): string {
  return decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
