/** The least of a passage that can be quoted: a sentence, or a table's row. */
export interface Statement {
  text: string;
  /** Its paragraph, list or table, and its line, each counted through the passage. */
  block: number;
  line: number;
  /** In a list or a table. */
  listed: boolean;
  /** The position of its table's header, or of the sentence that introduces its list. */
  lead: number | undefined;
  /** Part of a worked example, which only illustrates a rule. */
  example: boolean;
}

const LIST_ITEM = /^([•◦▪*–-]|\(?(\d{1,2}|[a-z])[.)]) /;
const TABLE_ROW = / \|( |$)/;
const SENTENCE_END =
  /(?<=[.!?]["”)]?)(?<!\b(?:e\.g|i\.e|Rs|Mrs?|Ms|Dr|St|Jr|No|vs|Pvt|approx|\p{Lu})\.|^\(?\w{1,2}\.) (?=["“(]?[\p{Lu}\p{Sc}\d])|(?<=[。।])\s*/u;
const EXAMPLE =
  /^\W*((for|as an?|worked) (example|instance|illustration)|(example|illustration)s?\b|e\.g\.|(let['’]s |let us )?(say|suppose|imagine) )/i;
/** A shorter line was ended by its author, and not by the margin. */
const WRAPPED_LINE = 55;

export function statementsIn(passage: string, heading = ""): Statement[] {
  const statements: Statement[] = [];
  let line = 0;
  let lead: number | undefined;
  for (const [block, paragraph] of passage.split(/\n{2,}/).entries()) {
    let example = EXAMPLE.test(heading);
    for (const [place, text] of linesOf(paragraph).entries()) {
      const isRow = TABLE_ROW.test(text);
      const listed = isRow || LIST_ITEM.test(text);
      const before = statements.at(-1);
      if (!listed) lead = undefined;
      else if (before?.text.endsWith(":") && !before.listed) lead = statements.length - 1;
      for (const sentence of isRow ? [text] : text.split(SENTENCE_END).filter(Boolean)) {
        example ||= EXAMPLE.test(sentence);
        statements.push({ text: sentence, block, line, listed, lead, example });
      }
      if (isRow && place === 0) lead = statements.length - 1;
      line++;
    }
  }
  return statements;
}

/** Joins the lines that were only wrapped. */
function linesOf(paragraph: string): string[] {
  const lines: string[] = [];
  for (const line of paragraph.split("\n").filter(Boolean)) {
    const last = lines.at(-1) ?? "";
    const runsOn = /^\p{Ll}/u.test(line) || (last.length > WRAPPED_LINE && !/[.:!?]$/.test(last));
    const standsAlone = LIST_ITEM.test(line) || TABLE_ROW.test(line) || TABLE_ROW.test(last);
    if (last && runsOn && !standsAlone) lines[lines.length - 1] = `${last} ${line}`;
    else lines.push(line);
  }
  return lines;
}
