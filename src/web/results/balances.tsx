import type { ReactNode } from "react";
import { counted, formatNumber } from "../lib/format.js";
import type { Results } from "../lib/results.js";
import { Bar, Legend } from "../ui/marks.js";

export function Balances({ balances }: Results["get_leave_balance"]): ReactNode {
  return (
    <>
      <ul className="balances">
        {balances.map(({ leave_type, unit, available, pending, taken }) => {
          const parts = { available: Math.max(available, 0), pending, taken: Math.max(taken, 0) };
          const used = [
            pending > 0 && `${formatNumber(pending)} pending`,
            taken > 0 && `${formatNumber(taken)} approved`,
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
              <Bar parts={parts} whole={parts.available + pending + parts.taken} />
            </li>
          );
        })}
      </ul>
      <Legend labels={{ available: "Available", pending: "Pending", taken: "Approved" }} />
    </>
  );
}
