import { basename } from "node:path";
import { terms } from "../../../search/terms.js";
import type { ImportedDocument } from "../policy.js";
import type { Edition } from "./plan.js";

/** What an upload does to a stored document of its name. By default, the two texts decide. */
export type SameName = "replace" | "keep";

interface Placed {
  edition: Edition;
  notes: string[];
}

const UPLOAD = "upload:";
/** Two texts are editions of one if they share this much of any of these. */
const LEAST_SHARED = { pairs: 0.4, pairsOfTheOld: 0.8, wordsUnderOneTitle: 0.4 };

export const locationOfUpload = (name: string): string => UPLOAD + name;

/**
 * An upload has only a name, which unrelated files share. This gives it the place of the document
 * that it is a new edition of, or else a place of its own, and says which.
 */
export function placeUpload(
  stored: readonly ImportedDocument[],
  edition: Edition,
  sameName: SameName | undefined,
): Placed {
  const [upload] = edition.documents;
  if (!upload?.location.startsWith(UPLOAD)) return { edition, notes: [] };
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
  const placed = (location: string, source: string, notes: string[]): Placed => ({
    edition: {
      ...edition,
      origin: location,
      documents: [{ ...upload, origin: location, location, source }],
    },
    notes,
  });
  if (!nearest) return { edition, notes: [] };

  const { old, likeness } = nearest;
  if (sameName ? sameName === "replace" : likeness >= 1)
    return placed(old.location, old.source, [
      `This takes the place of the stored ${described(old)}.`,
    ]);
  if (edition.replace) return { edition, notes: [] };
  let copy = 2;
  while (stored.some(({ location }) => location === `${upload.location}#${copy}`)) copy++;
  const source = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  return placed(`${upload.location}#${copy}`, source, [
    `Both are kept: the stored ${described(old)}, and this file as ${source}. If this is a new edition of it, choose to replace it (sameName=replace).`,
  ]);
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
  const isSameText = JSON.stringify(old.passages) === JSON.stringify(fresh.passages);
  return Math.max(
    isSameText ? Infinity : 0,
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
