import type { Fields } from "../common/json.js";
import { escapeMarkdown } from "../common/text.js";
import {
  alternativesOf,
  choicesOf,
  type JsonSchema,
  propertiesOf,
  requiredOf,
} from "../pipeline/schema.js";
import type { Filled, Tool } from "../pipeline/tool.js";
import { isStopWord, words } from "../search/terms.js";
import { isNo, isYes, QUOTED } from "./cues.js";

type Kind = "choice" | "date" | "number" | "numbers" | "flag" | "text";

interface Field {
  name: string;
  label: string;
  kind: Kind;
  required: boolean;
  schema: JsonSchema;
}

/** The values in one line that no field has taken yet. */
interface Values {
  line: string;
  quoted: string[];
  dates: string[];
  numbers: { value: number; before: string; after: string }[];
}

const NUMBER = /(?<![\w./-])-?\d+(?:,\d{3})*(?:\.\d+)?(?![\d/-])/g;
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split(" ");
const DATE_NAME = /\b(date|day|start|end|from|until|since|when)\b/;
const WHOLE_TEXT = /\b(query|q|question|search|prompt)\b/;
/** Addresses, paths and codes such as AB-12. */
const TOKEN = /[^\s,]*(?:[@/_]|\w\.\w|[a-z]-?\d)[^\s,]*\w/gi;
const NAME = /(?<=\s)\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*/u;

/** Arguments for a tool that says nothing of how to fill them. A later line answers the first gap. */
export async function fillFromSchema(
  { schema: { json } }: Tool,
  text: string,
  datesIn: (line: string) => Promise<string[]>,
): Promise<Filled> {
  const fields = fieldsOf(json);
  const args: Fields = {};
  const gap = (): Field | undefined =>
    fields.find(({ name, required }) => required && !(name in args));
  for (const [at, line] of text.split("\n").entries()) {
    const asked = at > 0 ? gap() : undefined;
    const dates = fields.some(({ kind }) => kind === "date") ? await datesIn(line) : [];
    const open = asked ? fields.filter(({ name }) => !(name in args)) : fields;
    const found = readLine(open, valuesIn(line, dates));
    Object.assign(args, found);
    const reply = asked && !(asked.name in found) ? asWholeReply(asked, line) : undefined;
    if (asked && reply !== undefined) args[asked.name] = reply;
  }
  const missing = gap();
  return missing ? { ask: questionFor(missing) } : { args };
}

function fieldsOf(root: JsonSchema): Field[] {
  return Object.entries(propertiesOf(root)).map(([name, property]) => {
    const options = alternativesOf(property, root).filter(({ type }) => type !== "null");
    const choices = options.flatMap((option) => choicesOf(option) ?? []);
    const schema = { ...options[0], ...(choices.length > 0 && { enum: choices }) };
    const label = words(name).join(" ");
    const required = requiredOf(root).includes(name);
    return { name, label, schema, required, kind: kindOf(schema, label, root) };
  });
}

function kindOf(schema: JsonSchema, label: string, root: JsonSchema): Kind {
  const numeric = ({ type }: JsonSchema): boolean => /number|integer/.test(String(type));
  if (schema.enum) return "choice";
  if (numeric(schema)) return "number";
  if (schema.type === "boolean") return "flag";
  if (schema.type === "array" && alternativesOf(schema.items, root).some(numeric)) return "numbers";
  return schema.format === "date" || (!schema.format && DATE_NAME.test(label)) ? "date" : "text";
}

function valuesIn(line: string, dates: string[]): Values {
  const quoted = [...line.matchAll(QUOTED)].map((match) => match.slice(1).join(""));
  const plain = line
    .replace(QUOTED, " ")
    .replace(/[a-z]+/gi, (word) =>
      String(NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : word),
    );
  const numbers = [...plain.matchAll(NUMBER)].map(({ 0: figure, index }) => ({
    value: Number(figure.replaceAll(",", "")),
    before:
      words(plain.slice(0, index)).findLast((word) => !isStopWord(word) || word.length < 2) ?? "",
    after: words(plain.slice(index + figure.length).replace(/^(st|nd|rd|th)\b/, ""))[0] ?? "",
  }));
  return { line, quoted, dates, numbers };
}

/** Values beside a field's name are taken first. Required fields then take the rest in order. */
function readLine(fields: readonly Field[], values: Values): Fields {
  const found: Fields = {};
  const take = (field: Field, read: typeof labelled): void => {
    const value = field.name in found ? undefined : read(field, values);
    if (value !== undefined) found[field.name] = value;
  };
  for (const field of fields) take(field, labelled);
  for (const field of fields.filter(({ required }) => required)) take(field, unlabelled);
  for (const field of fields) {
    const alone = fields.filter(({ kind }) => kind === field.kind).length === 1;
    if (field.kind === "date" || (alone && (field.kind === "text" || values.dates.length === 0)))
      take(field, unlabelled);
  }
  return found;
}

function labelled({ kind, label, schema }: Field, values: Values): unknown {
  const said = ` ${words(values.line).join(" ")} `;
  if (kind === "choice") {
    const named = (choicesOf(schema) ?? []).map((choice) => ({
      choice,
      at: said.indexOf(` ${words(String(choice)).join(" ")} `),
    }));
    return named.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.choice;
  }
  if (kind === "flag" && said.includes(` ${label} `))
    return !new RegExp(` (no|not|without) ${label} | ${label} (off|false|no) `).test(said);
  if (kind !== "number") return undefined;
  const names = label.split(" ").flatMap((word) => [word, `${word}s`]);
  const at = values.numbers.findIndex(
    ({ before, after }) => names.includes(before) || (after.length > 1 && names.includes(after)),
  );
  return at < 0 ? undefined : values.numbers.splice(at, 1)[0]?.value;
}

function unlabelled(field: Field, { line, quoted, dates, numbers }: Values): unknown {
  if (field.kind === "date") return dates.shift();
  if (field.kind === "number") return numbers.shift()?.value;
  if (field.kind === "numbers" && numbers.length > 0)
    return numbers.splice(0).map(({ value }) => value);
  if (field.kind !== "text" || field.schema.type === "object") return undefined;
  const text =
    quoted.shift() ?? (field.required ? textIn(field, line.replace(QUOTED, " ")) : undefined);
  return text !== undefined && field.schema.type === "array" ? [text] : text;
}

function textIn({ label, schema }: Field, line: string): string | undefined {
  if (WHOLE_TEXT.test(label)) return line;
  const afterColon = /:\s+(.+)/.exec(line)?.[1];
  const token = line
    .match(TOKEN)
    ?.find((found) => schema.format !== "email" || found.includes("@"));
  const figure = /\b(id|number|code)\b/.test(label) ? line.match(NUMBER)?.[0] : undefined;
  const name = schema.format || schema.pattern ? undefined : NAME.exec(line)?.[0];
  return afterColon ?? token ?? figure ?? name;
}

function asWholeReply({ kind, schema }: Field, line: string): unknown {
  if (kind === "flag") return isYes(line) || (isNo(line) ? false : undefined);
  if (kind !== "text") return undefined;
  return schema.type === "array" ? line.split(/\s*,\s*/) : line;
}

function questionFor({ label, kind, schema }: Field): string {
  const about =
    typeof schema.description === "string" ? ` (${schema.description.slice(0, 120)})` : "";
  const choices = kind === "flag" ? ["yes", "no"] : choicesOf(schema)?.slice(0, 12);
  return escapeMarkdown(
    `What should I use for "${label}"${about}${choices ? `: ${choices.join(", ")}` : ""}?`,
  );
}
