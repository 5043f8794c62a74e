import type { ReactNode } from "react";
import { counted, formatNumber } from "../lib/format.js";
import type { Results } from "../lib/results.js";
import { Bar, Legend } from "../ui/marks.js";

type Balance = Results["get_leave_balance"]["balances"][number];

const sizeOf = ({ available, pending, taken }: Balance): number =>
  Math.max(available, 0) + pending + Math.max(taken, 0);

/** Balances in one unit share a scale, so that their bars can be compared. */
export function Balances({ balances }: Results["get_leave_balance"]): ReactNode {
  return (
    <>
      <ul className="balances">
        {balances.map(({ leave_type, unit, available, pending, taken }) => {
          const alike = balances.filter((other) => other.unit === unit);
          const used = [
            pending > 0 && `${formatNumber(pending)} pending`,
            taken > 0 && `${formatNumber(taken)} used`,
            taken < 0 && `${formatNumber(-taken)} given back`,
          ].filter(Boolean);
          return (
            <li key={leave_type} className="meter">
              <span>
                {leave_type} {used.length > 0 && <small>· {used.join(", ")}</small>}
              </span>
              <span>
                <strong>{counted(available, unit === "hours" ? "hour" : "day")}</strong>{" "}
                <small>left</small>
              </span>
              <Bar parts={{ available, pending, taken }} whole={Math.max(...alike.map(sizeOf))} />
            </li>
          );
        })}
      </ul>
      <Legend labels={{ available: "Available", pending: "Pending", taken: "Used or booked" }} />
    </>
  );
}
