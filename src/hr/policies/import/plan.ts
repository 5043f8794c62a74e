import { basename, sep } from "node:path";
import { HelpdeskError } from "../../../common/errors.js";
import type { ImportedDocument } from "../policy.js";

export interface Edition {
  origin: string;
  /** Null is for everyone. Undefined is too, but was not said. */
  country: string | null | undefined;
  documents: readonly ImportedDocument[];
  /** It takes the place of all its country's policies, wherever they came from. */
  replace: boolean;
}

export interface Plan {
  outgoing: ImportedDocument[];
  incoming: ImportedDocument[];
  /** Sources, by what happens to them. */
  changes: Record<"added" | "updated" | "unchanged" | "removed", string[]>;
  /** How many of the country's documents, from other imports, stay. */
  othersKept: number;
}

/** Works out which stored documents an edition supersedes. Other handbooks are left alone. */
export function planImport(stored: readonly ImportedDocument[], edition: Edition): Plan {
  const { origin, replace, country = null } = edition;
  if (edition.country === undefined) refuseToUntag(stored, origin);
  const formerOrigins = movedFrom(
    stored.filter((old) => old.country === country),
    edition,
  );
  const outgoing = stored.filter((old) => {
    const samePlace = isWithin(old.location, origin);
    if (old.country === country) return samePlace || replace || formerOrigins.has(old.origin);
    // One handbook may serve two countries, but not both one country and everyone.
    return samePlace && (replace || old.country === null || country === null);
  });

  const changes: Plan["changes"] = { added: [], updated: [], unchanged: [], removed: [] };
  const unmatched = new Set(outgoing);
  const byLocation = new Map(outgoing.toReversed().map((old) => [old.location, old]));
  const bySource = new Map(outgoing.toReversed().map((old) => [old.source, old]));
  const incoming = edition.documents.map((document) => {
    const old = byLocation.get(document.location) ?? bySource.get(document.source);
    if (old) unmatched.delete(old);
    const isSame = old?.country === country && textOf(old) === textOf(document);
    // A part of a handbook that is imported by itself stays a part of it.
    const isPart = old && isWithin(origin, old.origin);
    const kept = isPart ? { ...document, origin: old.origin, source: old.source } : document;
    changes[!old ? "added" : isSame ? "unchanged" : "updated"].push(kept.source);
    return kept;
  });
  changes.removed = [...unmatched].map(({ source }) => source);
  const isOwn = (old: ImportedDocument): boolean => old.country === country;
  const othersKept = stored.filter(isOwn).length - outgoing.filter(isOwn).length;
  return { outgoing, incoming, changes, othersKept };
}

/** Forgetting the country on a repeat must not show one country's rules to everyone. */
function refuseToUntag(stored: readonly ImportedDocument[], origin: string): void {
  const tagged = stored.find(
    (old) => old.country && (isWithin(old.location, origin) || isWithin(origin, old.origin)),
  );
  if (!tagged) return;
  throw new HelpdeskError(
    "invalid_input",
    `${basename(tagged.origin)} was imported for ${tagged.country}. Give the country again (--country ${tagged.country}), or "all" to show it to everyone.`,
  );
}

/** Earlier origins of the same name, most of whose documents are in this edition word for word. */
function movedFrom(
  stored: readonly ImportedDocument[],
  { origin, documents }: Edition,
): Set<string> {
  const texts = new Set(documents.map(textOf));
  const votes = new Map<string, number>();
  for (const old of stored.filter((one) => basename(one.origin) === basename(origin))) {
    votes.set(old.origin, (votes.get(old.origin) ?? 0) + (texts.has(textOf(old)) ? 1 : -1));
  }
  return new Set([...votes].filter(([, lead]) => lead > 0).map(([former]) => former));
}

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder + sep);
}

function textOf({ passages }: ImportedDocument): string {
  return JSON.stringify(passages);
}
