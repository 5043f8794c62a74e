/** What the HR calendar takes as now. Timeouts, leases and keys use the real clock. */
export type Clock = () => Date;

const formats = new Map<string, Intl.DateTimeFormat>();

/** The date in a time zone, as YYYY-MM-DD. */
export function dateIn(timeZone: string, instant: Date): string {
  let format = formats.get(timeZone);
  if (!format) formats.set(timeZone, (format = new Intl.DateTimeFormat("en-US", { timeZone })));
  const parts = format.formatToParts(instant);
  const part = (type: string): string => parts.find((p) => p.type === type)?.value ?? "";
  return `${part("year")}-${part("month").padStart(2, "0")}-${part("day").padStart(2, "0")}`;
}

export function isTimeZone(name: string): boolean {
  try {
    dateIn(name, new Date(0));
    return true;
  } catch {
    return false;
  }
}
