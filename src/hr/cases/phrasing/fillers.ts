import { escapeMarkdown, latest, oneLine } from "../../../common/text.js";
import type { Utterance } from "../../../pipeline/tool.js";
import type { Employee } from "../../people/employee.js";
import { filled, type Filler, idIn, type IdKind, idMeant } from "../../phrasing.js";
import { fillMessage, SHORTEST_SUMMARY } from "../../tickets/phrasing.js";
import { type CaseDesk, whereElseToGo } from "../desk.js";
import { meantBy, mentions } from "../mentions.js";
import { idsOf, namesOf } from "../readers.js";
import type { ConfidentialSettings } from "../settings.js";
import { EVERYONE, type Wish, wishesIn } from "./wishes.js";

const CASE_ID = /\bcase-[a-z0-9]{8}\b/i;
const CASE: IdKind = { typed: CASE_ID, tidy: (typed) => typed.toUpperCase() };
const OWN_MANAGER = /^my (line )?(manager|boss|supervisor)$/;

export function routeNotSetUp(settings: ConfidentialSettings): string {
  return `This may be a matter for a confidential case, but the confidential route is not set up here. ${escapeMarkdown(whereElseToGo(settings))}`;
}

/** A line that only says how to report is no part of the account. Any other is kept whole. */
export function fillConcern(deps: CaseDesk): Filler {
  return async ({ text, user }) => {
    const handlers = (await deps.handlers()).filter(({ id }) => id !== user.id);
    const handlersCalled = await namer(deps, handlers, { text, user });
    const lines = text.split("\n").map((line) => ({
      line,
      ...wishesIn(line, (name) => handlersCalled(name).length > 0),
    }));
    const wishes = lines.flatMap(({ wishes }) => wishes);
    const anonymous = wishes.findLast((wish) => "anonymous" in wish)?.anonymous || undefined;
    const summary = oneLine(lines.flatMap(({ line, more }) => (more ? line : [])).join(" "));
    if (summary.length < SHORTEST_SUMMARY)
      return {
        ask: handlers.length > 0 ? invite(handlers, anonymous) : routeNotSetUp(deps.settings),
      };

    const lastWord = (handler: Employee): boolean | undefined =>
      wishes.filter(isAboutReader).findLast(({ name }) => handlersCalled(name).includes(handler))
        ?.reads;
    // The tool answers a name that is no handler's with the names that are.
    const strangers = (lines.at(-1)?.wishes ?? [])
      .filter(isAboutReader)
      .filter(({ name }) => handlersCalled(name).length === 0);
    const exclude = [
      ...idsOf(handlers.filter((handler) => lastWord(handler) === false)),
      ...strangers.map(({ name }) => name),
    ];
    const overruled = handlers.some((handler) => lastWord(handler) && mentions(summary, handler));
    const readers = handlers.filter((handler) => lastWord(handler) ?? !mentions(summary, handler));
    return filled({
      summary,
      exclude: exclude.length > 0 ? exclude : undefined,
      anonymous,
      readers: overruled && strangers.length === 0 ? idsOf(readers) : undefined,
    });
  };
}

export function fillCaseReaders(deps: CaseDesk): Filler {
  return async (utterance) => {
    const case_id = idMeant(utterance, CASE);
    if (!case_id) return { ask: `${WHICH_CASE} For a new one, say "open a confidential case".` };
    const handlers = (await deps.handlers()).filter(({ id }) => id !== utterance.user.id);
    if (handlers.length === 0) return { ask: "No other case handler is named." };
    const text = utterance.text.replace(CASE_ID, "");
    const named = latest(text, (line) => {
      const found = handlers.filter((handler) => mentions(line, handler));
      return found.length > 0 ? idsOf(found) : undefined;
    });
    if (!named) return { ask: `Which handler? They are ${escapeMarkdown(namesOf(handlers))}.` };
    const leavesOut =
      /\b(out|off|exclude|remove|without|hide|from|stop|not|no longer)\b|n['’]?t (let|want)/i;
    return filled({ case_id, [leavesOut.test(text) ? "exclude" : "add"]: named });
  };
}

function isAboutReader(wish: Wish): wish is Extract<Wish, { name: string }> {
  return "name" in wish;
}

async function namer(
  { people }: CaseDesk,
  handlers: readonly Employee[],
  { text, user }: Pick<Utterance, "text" | "user">,
): Promise<(name: string) => Employee[]> {
  const managerId = (await people.byId(user.id))?.managerId;
  return (name) => {
    if (name === EVERYONE) return [...handlers];
    if (OWN_MANAGER.test(name)) return handlers.filter(({ id }) => id === managerId);
    if (/^(him|her|them)$/.test(name)) return handlers.filter((handler) => mentions(text, handler));
    return meantBy(name.replace(/^(mrs?|ms|dr) /, ""), handlers);
  };
}

function invite(handlers: readonly Employee[], anonymous: boolean | undefined): string {
  const names = escapeMarkdown(namesOf(handlers));
  const example = escapeMarkdown(handlers[0]?.name ?? "");
  return [
    anonymous &&
      "Yes, you can report anonymously. The handlers will not see who you are, and can still reply to you here. Whoever runs the hrdesk server could still find out, and a handler might guess from what you write.",
    "Tell me what happened, in your own words. I will show you the confidential case, and who will see it, before anything is filed.",
    `Cases are handled by ${names}. You can say ${anonymous ? "" : '"anonymously", or '}"leave ${example} out".`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const WHICH_CASE = 'Which case? Give its id, or ask me to "show my cases".';

/** With no id and nothing that points at one, it is the list. */
export const fillCaseId: Filler = (utterance) => {
  const points = /\b(it|that|one)\W*$|\b(say|said|repl\w+|answer\w*)\b/i.test(utterance.text);
  return filled({ case_id: points ? idMeant(utterance, CASE) : idIn(utterance.text, CASE) });
};
export const fillCaseReply: Filler = (utterance) =>
  fillMessage(utterance, CASE, "case_id", WHICH_CASE, true);
