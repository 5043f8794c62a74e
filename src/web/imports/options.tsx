import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { ImportOptions } from "../../import/report.js";
import { Check, Field } from "../ui/form.js";
import type { Kind } from "./upload.js";

type Name = Exclude<keyof ImportOptions, "dryRun" | "replace" | "map">;

const FIELDS: Record<Name, { label: string; example: string }> = {
  year: { label: "Year", example: "2027" },
  leaveType: { label: "Leave type", example: "Annual Leave" },
  calendar: { label: "Calendar", example: "London" },
  region: { label: "Region", example: "Bavaria" },
  country: { label: "Country", example: "GB" },
  currency: { label: "Currency", example: "INR" },
  period: { label: "Pay period", example: "2026-12" },
  dateOrder: { label: "Date order", example: "dmy or mdy" },
  decimal: { label: "Decimal mark", example: "point or comma" },
  sheet: { label: "Only this sheet", example: "Sheet1" },
  encoding: { label: "Encoding", example: "windows-1252" },
  samePerson: { label: "Same people under other names", example: "Their ids, or all" },
};

const HOLIDAY_FIELDS: Partial<typeof FIELDS> = {
  period: { label: "Dates that the list covers", example: "2027-04 to 2028-03" },
};

const REPLACE: Partial<Record<Kind, string>> = {
  employees: "This is all of the staff: mark anyone who is not in it as left",
  payslips: "These correct stored payslips: replace them, even where the dates differ",
  holidays: "Remove the holidays that this list no longer has",
  policies: "Remove every other policy for this country",
};

const BY_KIND: Record<Kind, Name[]> = {
  employees: ["country", "calendar", "dateOrder", "sheet", "encoding", "samePerson"],
  balances: ["year", "leaveType", "dateOrder", "decimal", "sheet", "encoding", "samePerson"],
  payslips: [
    "currency",
    "period",
    "year",
    "dateOrder",
    "decimal",
    "sheet",
    "encoding",
    "samePerson",
  ],
  holidays: ["calendar", "region", "period", "year", "dateOrder", "sheet", "encoding"],
  policies: ["country"],
};

// A problem names the flag that would mend it, so each field shows which flag it is.
const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

export function Options({ kind }: { kind: Kind }): ReactNode {
  const fields = { ...FIELDS, ...(kind === "holidays" && HOLIDAY_FIELDS) };
  return (
    <details className="options">
      <summary>
        <ChevronRight /> Options, for what the file does not say
      </summary>
      <div className="stack">
        <div className="fields">
          {BY_KIND[kind].map((name) => (
            <Field key={name} label={fields[name].label} hint={flagOf(name)}>
              <input name={name} placeholder={fields[name].example} />
            </Field>
          ))}
        </div>
        {kind === "policies" ? (
          <Field label="If a stored document has this name">
            <select name="sameName">
              <option value="">Replace it if this is a new edition of it, else keep both</option>
              <option value="replace">Replace it</option>
              <option value="keep">Keep both</option>
            </select>
          </Field>
        ) : (
          <Field label="Columns to read another way" hint="--map, one field=Header on each line">
            <textarea name="map" rows={2} placeholder="id=Staff Ref" />
          </Field>
        )}
        {REPLACE[kind] && (
          <Check name="replace" value="true">
            {REPLACE[kind]} <small>--replace</small>
          </Check>
        )}
      </div>
    </details>
  );
}
