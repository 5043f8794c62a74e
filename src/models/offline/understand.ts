import type { Tool } from "../../runtime/tool.js";
import { clip, oneLine } from "../../text/lines.js";
import { forbidsFiling, opensRequest } from "./cues.js";
import { guideOf } from "./domain.js";
import { asLookup, orLookup } from "./lookup.js";
import { asReply } from "./replies.js";
import { requestsIn, sentencesOf } from "./requests.js";
import type { Request, Scene } from "./scene.js";

const MAX_REQUESTS = 8;

/** What the latest message asks for. */
export async function understand(scene: Scene): Promise<Request[]> {
  const { text } = scene.thread.current;
  const reply = await asReply(scene);
  const requests = reply ? [reply] : requestsIn(scene, sentencesOf(text));
  const offered = scene.tools.find((tool) => tool.offer?.when(text));
  if (offered && !meansSomethingElse(scene, offered, requests)) {
    const mayBeAsking = isDoubtful(scene, offered) && text.endsWith("?");
    const lookup = mayBeAsking && (await asLookup(scene, oneLine(text)));
    return lookup ? [lookup] : aroundOffer(scene, offered);
  }
  const settled = await Promise.all(requests.slice(0, MAX_REQUESTS).map((request) => orLookup(scene, request)));
  return settled.flatMap((request) => perItem(scene, request)).slice(0, MAX_REQUESTS);
}

function isDoubtful({ domain, thread }: Scene, offered: Tool): boolean {
  return guideOf(domain, offered)?.isPlain?.(thread.current.text) === false;
}

/**
 * A doubtful sentence that is also a clear request is served as one, and the agent adds the offer.
 * A less private tool may pass its words on only once the offer has been turned down.
 */
function meansSomethingElse(
  scene: Scene, offered: Tool, requests: readonly Request[],
): boolean {
  const { domain, thread } = scene;
 const doubtful = isDoubtful(scene, offered);
  const declined = thread.past
    .slice(-2)
    .some(({ outcomes }) =>
      outcomes.some(({ name, result }) => name === offered.name && !result.ok),
    );
  return requests.every((request) => {
    if (request.kind !== "errand" || request.tool === offered) return false;
    if (guideOf(domain, request.tool)?.prose)
      return request.tool.sensitivity === offered.sensitivity || (doubtful && declined);
    const [only = "", more] = sentencesOf(thread.current.text);
    return doubtful && !more && (isQuestion(only) || request.tool.effect === "write");
  });
}

/** The offered tool gets the whole message. Of the rest, only plain questions are answered. */
function aroundOffer(scene: Scene, tool: Tool): Request[] {
  const { text } = scene.thread.current;
  const sentences = sentencesOf(text).flatMap((sentence) =>
    tool.offer?.when(sentence)
      ? sentence.split(/,?\s(?=(?:and|also|but)\s)/, MAX_REQUESTS)
      : sentence,
  );
  const asked = sentences.filter((part) => !tool.offer?.when(part) && isQuestion(part));
  const others = requestsIn(scene, asked).filter(
    (request) =>
      request.kind === "errand" &&
      request.tool !== tool &&
      !guideOf(scene.domain, request.tool)?.prose,
  );
  const own: Request = sentences.some(forbidsFiling)
    ? { kind: "withdrawn" }
    : { kind: "errand", tool, text: oneLine(text) };
  return [...others.slice(0, MAX_REQUESTS), own];
}

function isQuestion(sentence: string): boolean {
  return opensRequest(sentence) || sentence.endsWith("?");
}

/** "For June and July" becomes the same errand twice, each corrected by one item. */
function perItem({ domain }: Scene, request: Request): Request[] {
  if (request.kind !== "errand" || !guideOf(domain, request.tool)?.perItem) return [request];
  const items = clip(request.text.split("\n").at(-1) ?? "", 300).split(/\s(?:and|or)\s(?=\S)/i);
  if (items.length === 1) return [request];
  return items.map((item) => ({ ...request, text: `${request.text}\n${item}` }));
}
