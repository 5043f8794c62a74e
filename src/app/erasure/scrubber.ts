import { type Fields, isRecord } from "../../common/json.js";
import { escapeMarkdown, escapeRegExp } from "../../common/text.js";
import { isStopWord } from "../../search/terms.js";
import type { Name, Traces } from "./journal.js";
import { allTables, columnsOf } from "./rows.js";

export const ERASED = "[erased]";
export const ABOUT_ERASED = "This was about a person whose data has been erased.";

const OWNER_FIELD = /^employee_?id$/i;
const REFERENCE_FIELD = /(id|reference)$/i;
const FREE_TEXT_FIELD = /note|summary|text|conversation|message|reason/;
/** Fields that are made from other records, so one that names a record of the person's may quote it. */
const QUOTING_FIELD = /^(conversation|notices|remarks|error|hint)$/;
/** All that stays of a record that must keep its place. */
const BOOKKEEPING_FIELD = /^(status|decision)$/;
const MONTH = /^(march|april|june|july|august)$/i;
// Shorter texts are ones that anybody might write.
const OWN_WORDS_LENGTH = 20;

/** Takes one person out of values that belong to another. */
export interface Scrubber {
  /** Whether these fields are the person's own record, or a call that is aimed at one. */
  isTheirs(fields: Fields): boolean;
  refersTo(text: string): boolean;
  isFreeText(field: string): boolean;
  /** Without their name, address and id, and whatever they wrote. */
  text(text: string): string;
  /** Keeps the shape: their records are emptied, and mentions of them are replaced. */
  value(value: unknown, field?: string): unknown;
}

/** Matches any of `phrases` as whole words, however spaced, and as Markdown escapes them. */
export function anyOf(phrases: readonly string[], flags = "giu"): RegExp {
  const forms = phrases
    .flatMap((phrase) => [phrase, escapeMarkdown(phrase)])
    .sort((a, b) => b.length - a.length)
    .map((phrase) => escapeRegExp(phrase.trim()).replace(/\s+/g, "\\s+"));
  // Letters without case, as in Chinese, run on into the next word.
  const letter = "[\\p{Lu}\\p{Ll}\\p{N}]";
  return new RegExp(
    `(?<!${letter})(?:${[...new Set(forms), "(?!)"].join("|")})(?!${letter})`,
    flags,
  );
}

/** False for an initial, and for "May" or "Will". */
export function readsAsName(word: string): boolean {
  return word.length > 1 && !isStopWord(word.toLowerCase()) && !MONTH.test(word);
}

/** "E1042" means one person wherever it stands. "7" and "007" do so only in a field for ids. */
const isDistinctive = (id: string): boolean => id.length > 3 && /\d/.test(id) && /\p{L}/u.test(id);

/** Text without one of these, in any case, holds no trace of the person. For a quick first search. */
export function needlesOf({ id, names, emails, references }: Traces): string[] {
  // SQLite knows the case of ASCII letters only.
  const longest = names.map(({ name }) =>
    (name.match(/[a-z]{2,}/gi) ?? name.split(/\s+/)).reduce((a, b) =>
      b.length > a.length ? b : a,
    ),
  );
  return [...longest, isDistinctive(id) ? id : `"${id}"`, ...emails, ...references];
}

/** Takes a name out of a text, but not out of someone else's longer name. */
function removerOf({ name, longerNames }: Name): (text: string) => string {
  const alike = anyOf([...longerNames, name], /\s/.test(name) ? "giu" : "gu");
  const whole = new RegExp(`^${anyOf([name]).source}$`, "iu");
  return (text) =>
    readsAsName(name) || text === name
      ? text.replace(alike, (found) => (whole.test(found) ? ERASED : found))
      : text;
}

/** Gives the scrubber for each owner, to whom a shared name may or may not mean this person. */
export function scrubbersFor(traces: Traces): (ownerId: string) => Scrubber {
  const { id, emails } = traces;
  const tables = allTables();
  const idFields = tables.flatMap((table) => [
    ...columnsOf(table, "person", "author"),
    ...(table.idFields ?? []),
  ]);
  const wordFields = tables.flatMap((table) => columnsOf(table, "words"));
  const references = new Set(traces.references.map((one) => one.toUpperCase()));
  const reference = anyOf(traces.references, "iu");
  const names = traces.names.map((name) => ({ ...name, remove: removerOf(name) }));
  const label = anyOf(names.map(({ name }) => `${name} (${id})`));
  const address = new RegExp(`(?<![\\w.+-])${anyOf(emails).source}(?![.-]\\w)`, "giu");
  const bareId = new RegExp(`(?<!-)${anyOf(isDistinctive(id) ? [id] : []).source}(?!-\\w)`, "gu");
  const ownWords = anyOf(traces.texts.filter((text) => text.trim().length >= OWN_WORDS_LENGTH));

  const isReference = (value: unknown): boolean =>
    typeof value === "string" && references.has(value.toUpperCase());
  const nameOf = (value: unknown): Name | undefined => names.find(({ name }) => name === value);
  const isAddress = (value: unknown): boolean => emails.some((email) => email === value);
  const isFreeText = (field: string): boolean =>
    FREE_TEXT_FIELD.test(field) || wordFields.includes(field);
  const refersTo = (text: string): boolean => reference.test(text);

  function isTheirs(fields: Fields): boolean {
    const absence = `${String(fields.start)}/${String(fields.end)}`;
    const named = nameOf(fields.employee);
    const namesOnlyThem =
      !named?.knownOnlyTo || (!fields.request_id && traces.absences.includes(absence));
    return (
      (named && namesOnlyThem) ||
      Object.entries(fields).some(
        ([field, value]) =>
          (REFERENCE_FIELD.test(field) && isReference(value)) ||
          (OWNER_FIELD.test(field) && String(value) === id),
      )
    );
  }

  function emptied(fields: Fields): Fields {
    return Object.fromEntries(
      Object.entries(fields).flatMap(([field, value]) => {
        if (typeof value === "boolean" || isReference(value) || BOOKKEEPING_FIELD.test(field))
          return [[field, value]];
        return typeof value === "string" ? [[field, ERASED]] : [];
      }),
    );
  }

  return (ownerId) => {
    const theirNames = names
      .filter(({ knownOnlyTo }) => knownOnlyTo?.includes(ownerId) ?? true)
      .sort((a, b) => b.name.length - a.name.length);
    const couldRead = traces.readers.includes(ownerId);

    function text(given: string): string {
      const rest = (couldRead ? given.replace(ownWords, ERASED) : given)
        .replace(label, ERASED)
        .replace(address, ERASED)
        .replace(bareId, ERASED);
      return theirNames.reduce((left, { remove }) => remove(left), rest);
    }

    function value(given: unknown, field = ""): unknown {
      if (given === id && idFields.includes(field)) return ERASED;
      if (typeof given === "string")
        return QUOTING_FIELD.test(field) && refersTo(given) ? ABOUT_ERASED : text(given);
      if (Array.isArray(given)) return given.map((item) => value(item, field));
      if (!isRecord(given)) return given;
      if (isTheirs(given)) return emptied(given);
      // Beside their address or id, even a shared name is theirs.
      const isThem = nameOf(given.name) && (isAddress(given.email) || given.id === id);
      return Object.fromEntries(
        Object.entries(given).map(([key, item]) => [
          nameOf(key) || isAddress(key) ? text(key) : key,
          isThem && typeof item === "string" ? ERASED : value(item, key),
        ]),
      );
    }

    return { isTheirs, refersTo, isFreeText, text, value };
  };
}
