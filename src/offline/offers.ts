import { oneLine } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import { forbidsFiling, isQuestion } from "./cues.js";
import { guideOf, isProse } from "./domain.js";
import { asLookup } from "./lookup.js";
import { requestsIn, sentencesOf } from "./requests.js";
import type { Request, Scene } from "./scene.js";

export function offeredFor(text: string, tools: readonly Tool[]): Tool | undefined {
  return tools.find((tool) => tool.offer?.when(text));
}

/**
 * The requests of a message that fits a tool's offer. Undefined when it is better served as
 * `asked`, in which case the agent adds the offer to the answer.
 */
export async function withOffer(
  scene: Scene,
  asked: readonly Request[],
): Promise<Request[] | undefined> {
  const { text } = scene.thread.current;
  const tool = offeredFor(text, scene.tools);
  if (!tool) return undefined;
  // A reply that carries on with this tool keeps what was said before, such as "anonymously".
  const [first] = asked;
  if (first?.kind === "errand" && first.tool === tool && !first.match)
    return aroundOffer(scene, tool, first.text);
  const doubtful = guideOf(scene.domain, tool)?.isPlain?.(text) === false;
  if (asked.every((request) => mayStand(scene, request, tool, doubtful))) return undefined;
  const lookup = doubtful && text.endsWith("?") && (await asLookup(scene, oneLine(text)));
  return lookup ? [lookup] : aroundOffer(scene, tool, oneLine(text));
}

function mayStand(
  { domain, thread }: Scene,
  request: Request,
  offered: Tool,
  doubtful: boolean,
): boolean {
  if (request.kind !== "errand" || request.tool === offered) return false;
  if (isProse(domain, request.tool)) {
    // A less private tool may pass the words on only once the offer has come to nothing.
    const recent = thread.past.slice(-2).flatMap(({ outcomes }) => outcomes);
    const turnedDown = recent.some(({ name, result }) => name === offered.name && !result.ok);
    return request.tool.sensitivity === offered.sensitivity || (doubtful && turnedDown);
  }
  const [only = "", more] = sentencesOf(thread.current.text);
  return doubtful && !more && (isQuestion(only) || request.tool.effect === "write");
}

/** The offered tool gets the whole message. Of the rest, only plain questions are answered. */
function aroundOffer(scene: Scene, tool: Tool, words: string): Request[] {
  const { text } = scene.thread.current;
  const parts = sentencesOf(text).flatMap((sentence) =>
    tool.offer?.when(sentence) ? sentence.split(/,?\s(?=(?:and|also|but)\s)/, 8) : sentence,
  );
  const questions = parts.filter((part) => isQuestion(part) && !tool.offer?.when(part));
  const others = requestsIn(scene, questions).filter(
    (request) =>
      request.kind === "errand" && !request.match?.loose && !isProse(scene.domain, request.tool),
  );
  const own: Request = parts.some(forbidsFiling)
    ? { kind: "withdrawn" }
    : { kind: "errand", tool, text: words };
  return [...others, own];
}
