import { basename, sep } from "node:path";
import type { Database } from "../../../db/database.js";
import { BadFile } from "../../../import/findings.js";
import type { ImportCounts } from "../../../import/report.js";
import { terms } from "../../../search/terms.js";
import type { ImportedDocument } from "../policy.js";
import { exchangeDocuments, policiesVersion, readDocuments } from "../store.js";
import { UPLOAD } from "./batch.js";

/** What an upload does to a stored document of its name. By default, the two texts decide. */
export type SameName = "replace" | "keep";

interface Edition {
  origin: string;
  /** Null is for everyone. Undefined is too, but was not said. */
  country: string | null | undefined;
  documents: readonly ImportedDocument[];
  /** It takes the place of all its country's policies, wherever they came from. */
  replace: boolean;
  sameName?: SameName;
}

/** Documents' sources, by what happens to them. */
export type Sources = Record<keyof ImportCounts, string[]>;

export interface EditionPlan {
  outgoing: ImportedDocument[];
  incoming: ImportedDocument[];
  changes: Sources;
  /** How many of the country's documents, from other imports, stay. */
  othersKept: number;
  /** What an upload does to a stored document of its name. */
  notes: string[];
}

/** Two texts are editions of one if they share this much of any of these. */
const LEAST_SHARED = { pairs: 0.4, pairsOfTheOld: 0.8, wordsUnderOneTitle: 0.4 };

/** Plans first, so that the write lock is held only to write. `alongside` joins the transaction. */
export async function saveEdition(
  database: Database,
  edition: Edition,
  alongside?: () => unknown,
): Promise<EditionPlan> {
  const before = await policiesVersion(database);
  const planned = await planEdition(database, edition);
  const write = async (): Promise<EditionPlan> => {
    await database.lock("policies");
    const current =
      (await policiesVersion(database)) === before ? planned : await planEdition(database, edition);
    await exchangeDocuments(database, current.outgoing, current.incoming);
    await alongside?.();
    return current;
  };
  return database.transaction(write, { patient: true });
}

/** Works out which stored documents an edition supersedes. Other handbooks are left alone. */
export async function planEdition(database: Database, given: Edition): Promise<EditionPlan> {
  const stored = await readDocuments(database);
  const { edition = given, notes = [] } = placeUpload(stored, given) ?? {};
  const { origin, replace, country = null } = edition;
  if (edition.country === undefined) refuseToUntag(stored, origin);
  const isOwn = (old: ImportedDocument): boolean => old.country === country;
  const formerOrigins = movedFrom(stored.filter(isOwn), edition);
  const outgoing = stored.filter((old) => {
    const samePlace = isWithin(old.location, origin);
    if (isOwn(old)) return samePlace || replace || formerOrigins.has(old.origin);
    // One handbook may serve two countries, but not both one country and everyone.
    return samePlace && (replace || old.country === null || country === null);
  });

  const changes: Sources = { added: [], updated: [], unchanged: [], removed: [] };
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
  const othersKept = stored.filter(isOwn).length - outgoing.filter(isOwn).length;
  return { outgoing, incoming, changes, othersKept, notes };
}

/** Forgetting the country on a repeat must not show one country's rules to everyone. */
function refuseToUntag(stored: ImportedDocument[], origin: string): void {
  const tagged = stored.find(
    (old) => old.country && (isWithin(old.location, origin) || isWithin(origin, old.origin)),
  );
  if (!tagged) return;
  throw new BadFile(
    `${basename(tagged.origin)} was imported for ${tagged.country}. Give the country again (--country ${tagged.country}), or "all" to show it to everyone.`,
  );
}

/** Earlier origins of the same name, most of whose documents are in this edition word for word. */
function movedFrom(stored: ImportedDocument[], { origin, documents }: Edition): Set<string> {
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

/**
 * An upload has only a name, which unrelated files share. This gives it the place of the document
 * that it is a new edition of, or else a place of its own, and says which.
 */
function placeUpload(
  stored: ImportedDocument[],
  edition: Edition,
): { edition: Edition; notes: string[] } | undefined {
  const [upload] = edition.documents;
  if (!upload?.location.startsWith(UPLOAD)) return undefined;
  const { country, source: name } = upload;
  const isUploaded = ({ location }: ImportedDocument): boolean =>
    location.replace(/#\d+$/, "") === upload.location;
  // Another country's document can stand beside it, but not one for everyone.
  const rivals = stored.filter((old) =>
    old.country === country
      ? isUploaded(old) || basename(old.location) === name
      : isUploaded(old) && (old.country === null || country === null),
  );
  const [nearest] = rivals
    .map((old) => ({ old, likeness: likenessOf(old, upload) }))
    .sort((a, b) => b.likeness - a.likeness);
  const placedAt = (location: string, source: string): Edition => ({
    ...edition,
    origin: location,
    documents: [{ ...upload, origin: location, location, source }],
  });
  if (!nearest) return undefined;

  const { old, likeness } = nearest;
  if (edition.sameName ? edition.sameName === "replace" : likeness >= 1) {
    const note = `This takes the place of the stored ${described(old)}.`;
    return { edition: placedAt(old.location, old.source), notes: [note] };
  }
  if (edition.replace) return undefined;
  let copy = 2;
  while (stored.some(({ location }) => location === `${upload.location}#${copy}`)) copy++;
  const source = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  const note = `Both are kept: the stored ${described(old)}, and this file as ${source}. If this is a new edition of it, choose to replace it (sameName=replace).`;
  return { edition: placedAt(`${upload.location}#${copy}`, source), notes: [note] };
}

function described({ source, passages: [first] }: ImportedDocument): string {
  const start = [first?.headings[0], first?.text].filter(Boolean).join(": ").replace(/\s+/g, " ");
  return `${source} ("${start.length > 80 ? `${start.slice(0, 80)}…` : start}")`;
}

/** 1 or more for two editions of one document. Figures do not count, since those are what changes. */
function likenessOf(old: ImportedDocument, fresh: ImportedDocument): number {
  const [before = [], after = []] = [old, fresh].map(({ passages }) =>
    passages.flatMap(({ text }) => terms(text).filter((term) => !/^\d/.test(term))),
  );
  const [oldTitle, newTitle] = [old, fresh].map(({ passages }) =>
    passages[0]?.headings[0]?.replace(/[\d\s]/g, ""),
  );
  const pairs = overlap(pairsIn(before), pairsIn(after));
  const words = overlap(new Set(before), new Set(after));
  return Math.max(
    textOf(old) === textOf(fresh) ? Infinity : 0,
    pairs.ofBoth / LEAST_SHARED.pairs,
    pairs.ofFirst / LEAST_SHARED.pairsOfTheOld,
    oldTitle && oldTitle === newTitle ? words.ofBoth / LEAST_SHARED.wordsUnderOneTitle : 0,
  );
}

function pairsIn(words: readonly string[]): Set<string> {
  return new Set(words.map((word, at) => `${words[at - 1] ?? ""} ${word}`));
}

function overlap(first: Set<string>, second: Set<string>): { ofFirst: number; ofBoth: number } {
  const shared = [...first].filter((item) => second.has(item)).length;
  return {
    ofFirst: shared / first.size || 0,
    ofBoth: (2 * shared) / (first.size + second.size) || 0,
  };
}
