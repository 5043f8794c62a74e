import { type Fields, isRecord, mapValues } from "../../common/json.js";
import { oneLine } from "../../common/text.js";
import { terms, words } from "../../search/terms.js";
import { ABOUT_ERASED, anyOf, ERASED, readsAsName, type Scrubber } from "./scrubber.js";
import { asMessage, asText, type ReadTurn, readTurn, type StoredMessage } from "./turns.js";

const REWORDED = "_Some of this answer was removed, because a person's data was erased._";

interface ConversationParts {
  scrubber: Scrubber;
  names: string[];
  ownerName: string;
  /** A result in its tool's own words. */
  render(tool: string, result: Fields, args: Fields): string | undefined;
}

export interface ConversationEdit {
  /** For anything that the checkpointer stores. */
  stored(value: unknown): unknown;
  /** For the thread's metadata, where a title is the start of a message. */
  metadata(metadata: Fields): Fields;
}

/**
 * Works out how someone else's conversation reads without the person. An answer that drew on their
 * record cannot be searched for a model's paraphrase, so it is worded again from the results that remain.
 */
export function editConversation(
  stored: StoredMessage[][],
  parts: ConversationParts,
): ConversationEdit {
  const { scrubber } = parts;
  const turns = stored.map((turn) => readTurn(turn, scrubber));
  const results = turns.flatMap((turn) =>
    [...turn.results.values()].map((result) => JSON.stringify(result)),
  );
  const asked = turns.flatMap(({ aimed, messages: [first] }) =>
    aimed || !first ? [] : scrubber.text(first.text),
  );

  // Once a result has named them, "Priya" alone means them too, unless the thread knows another.
  const spared = new Set(words([parts.ownerName, ...results].join(" ")));
  const nameParts = parts.names
    .flatMap((name) => name.split(/[\s,]+/))
    .filter((part) => readsAsName(part) && !words(part).every((word) => spared.has(word)));
  const namePart = anyOf(turns.some(({ namedThem }) => namedThem) ? nameParts : []);
  const scrub = (text: string): string => scrubber.text(text).replace(namePart, ERASED);

  const known = new Set(terms([...results, ...asked].join(" ")));
  const theirTerms = new Set<string>();
  const echoes = (text: string): boolean => terms(text).some((term) => theirTerms.has(term));
  const patches = new Map<string, Fields>();
  const newTexts = new Map<string, string>();
  const newArgs = new Map<string, Fields>();

  function contentOf(message: StoredMessage, turn: ReadTurn, aboutThem: boolean): string {
    const { type, text } = message;
    if (type === "tool") return asText(turn.results.get(message));
    if (type === "human") return turn.aimed ? ABOUT_ERASED : scrub(text);
    return aboutThem || scrubber.refersTo(text) ? reworded(message, turn, parts) : scrub(text);
  }

  function argsOf(
    { name, args, planned }: StoredMessage["calls"][number],
    aboutThem: boolean,
  ): Fields {
    if (planned && scrubber.isTheirs(planned)) return scrubber.value(planned) as Fields;
    // A sub-agent's task is a model's wording of the turn, as an answer is.
    const task = name.startsWith("ask_") ? args.task : undefined;
    if (typeof task === "string" && (aboutThem || scrubber.refersTo(task)))
      return { task: ABOUT_ERASED };
    return mapValues(scrubber.value(args) as Fields, (value) => {
      if (typeof value !== "string") return value;
      return echoes(value) ? ERASED : scrub(value);
    });
  }

  let aboutThem = false;
  for (const turn of turns) {
    for (const term of terms(turn.removed.join(" "))) if (!known.has(term)) theirTerms.add(term);
    const byModel = turn.messages.filter(({ type, marks }) => type === "ai" && !marks.offline);
    // With no result of its own, a model's answer has no source but the turn before it.
    const followsUp: boolean = aboutThem && turn.results.size === 0 && byModel.length > 0;
    aboutThem = turn.showedRecord || followsUp || byModel.some(({ text }) => echoes(text));

    for (const message of turn.messages) {
      const { key, type, text, calls } = message;
      for (const call of calls) newArgs.set(call.id, argsOf(call, aboutThem));
      const content = contentOf(message, turn, aboutThem);
      if (type === "human" && content !== text) newTexts.set(text, content);
      // From the first trace on, a model may have reasoned about them, whatever it then said.
      const mayHaveReasoned = patches.size > 0 && byModel.includes(message);
      if (content === text && !mayHaveReasoned) continue;
      const hidden = type === "ai" && withoutReasoning(message, content, turn === turns.at(-1));
      patches.set(key + text, { content, ...hidden });
    }
  }

  /** The offline model keeps the words behind a call, so that the next message can correct them. */
  function copiesEditedMessage(words: unknown): boolean {
    const lines = typeof words === "string" ? words.split("\n").filter(Boolean) : [];
    return [...newTexts.keys()]
      .map(oneLine)
      .some((said) => lines.some((line) => said.includes(line) || line.includes(said)));
  }

  function edit(value: unknown, field?: string): unknown {
    if (Array.isArray(value)) return value.map((item) => edit(item, field));
    if (!isRecord(value) || field === "args" || field === "result")
      return scrubber.value(value, field);
    if ((field === "draft" || field === "awaiting") && copiesEditedMessage(value.text))
      return undefined;
    const message = asMessage(value);
    if (message) {
      const copied = message.type === "human" && !message.fields.id && newTexts.get(message.text);
      const patch = patches.get(message.key + message.text) ?? (copied ? { content: copied } : {});
      const { content, ...rest } = { ...message.fields, ...patch };
      const fields = { ...mapValues(rest, edit), content };
      return message.fields === value ? fields : { ...value, kwargs: fields };
    }
    // A call: in a message, a plan, a task or a confirmation.
    const args = newArgs.get(String(value.id));
    if (!args || !isRecord(value.args)) return mapValues(value, edit);
    // A write may still be approved, so it keeps all but the prose that was drawn from their record.
    const kept = mapValues(value.args, (given, field) =>
      scrubber.isFreeText(field) && args[field] === ERASED ? ERASED : given,
    );
    const described = typeof value.description === "string" && {
      description: scrubber.isTheirs(value.args)
        ? ABOUT_ERASED
        : redescribed(value.description, value.args, kept),
    };
    const isWrite = value.kind === "write" || described;
    return mapValues({ ...value, ...described, args: isWrite ? kept : args }, edit);
  }

  /** A confirmation must go on saying what its write would do. */
  const redescribed = (description: string, args: Fields, kept: Fields): string =>
    Object.entries(args).reduce(
      (text, [field, value]) =>
        typeof value === "string"
          ? text.replace(value, () => String(scrubber.value(kept[field], field)))
          : text,
      description,
    );

  function editTitle(value: unknown): unknown {
    if (typeof value !== "string") return scrubber.value(value);
    const [old, now] =
      [...newTexts].find(([text]) => value.length > 3 && text.startsWith(value)) ?? [];
    if (old === undefined || now === undefined) return scrub(value);
    return now === ABOUT_ERASED || old === value ? now : now.slice(0, value.length);
  }

  return { stored: edit, metadata: (metadata) => mapValues(metadata, editTitle) };
}

function reworded(
  { text, calls }: StoredMessage,
  turn: ReadTurn,
  { render }: ConversationParts,
): string {
  if (calls.length > 0) return text && REWORDED;
  const made = turn.messages.flatMap((message) => message.calls);
  const paragraphs = [...turn.results].flatMap(([{ fields }, result]) => {
    const call = made.find(({ id }) => id === fields.tool_call_id);
    return (call && isRecord(result) && result.ok && render(call.name, result, call.args)) || [];
  });
  return [...new Set(paragraphs), REWORDED].join("\n\n");
}

/** What goes with a reply's new `content`: none of a model's reasoning, and only marks that still hold. */
function withoutReasoning(
  { marks, text, calls }: StoredMessage,
  content: string,
  inLastTurn: boolean,
): Fields {
  const { offline, request, delegation } = marks;
  // It counts characters of the old text.
  const open = content === text && marks.open;
  // A provider wants the calls of a turn under way signed, or else treated as predicted ones are.
  const prefetched = marks.prefetched ?? (inLastTurn && !offline && calls.length > 0);
  const kept = Object.entries({ offline, request, delegation, open, prefetched });
  return {
    response_metadata: Object.fromEntries(kept.filter(([, mark]) => mark)),
    ...(!offline && { additional_kwargs: {}, invalid_tool_calls: [] }),
  };
}
