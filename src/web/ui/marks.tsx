import type { ReactNode } from "react";
import { sentence } from "../lib/format.js";

const TONES: Record<string, string> = {
  approved: "good",
  answered: "good",
  ready: "good",
  up: "good",
  pending: "warn",
  open: "warn",
  rejected: "bad",
  failed: "bad",
  down: "bad",
};

export function Status({ of }: { of: string }): ReactNode {
  return <span className={`badge ${TONES[of] ?? ""}`}>{sentence(of)}</span>;
}

export function Avatar({ name }: { name: string }): ReactNode {
  const words = name.split(/\s+/).filter((word) => /^\p{L}/u.test(word));
  const initials = [words[0], words.slice(1).at(-1)].map((word = "") => [...word][0]);
  return (
    <span className="avatar" aria-hidden>
      {initials.join("").toUpperCase()}
    </span>
  );
}

interface BarProps {
  /** By class name, in order. */
  parts: Record<string, number>;
  whole: number;
}

/** A picture of figures that are also given in words beside it. */
export function Bar({ parts, whole }: BarProps): ReactNode {
  return (
    <div className="bar" aria-hidden>
      {Object.entries(parts).map(
        ([name, size]) =>
          size > 0 && (
            <span key={name} className={name} style={{ width: `${(100 * size) / whole}%` }} />
          ),
      )}
    </div>
  );
}

export function Legend({ labels }: { labels: Record<string, string> }): ReactNode {
  return (
    <ul className="row wrap legend">
      {Object.entries(labels).map(([name, label]) => (
        <li key={name}>
          <span className={`swatch ${name}`} />
          {label}
        </li>
      ))}
    </ul>
  );
}
