import { clip } from "../common/text.js";
import { guideOf, toolNamed } from "./domain.js";
import { fill } from "./fill.js";
import { orLookup } from "./lookup.js";
import { withOffer } from "./offers.js";
import { asReply } from "./replies.js";
import { requestsIn, sentencesOf, toRequest } from "./requests.js";
import type { Request, Scene } from "./scene.js";
import { successesIn } from "./thread.js";

const MAX_REQUESTS = 8;

/** What the latest message asks for. */
export async function understand(scene: Scene): Promise<Request[]> {
  const reply = await asReply(scene);
  const read = reply ? [reply] : requestsIn(scene, sentencesOf(scene.thread.current.text));
  const asked = await Promise.all(read.map((request) => orTwin(scene, request)));
  const offering = await withOffer(scene, asked);
  if (offering) return offering.slice(-MAX_REQUESTS);
  const settled = await Promise.all(
    asked
      .slice(0, MAX_REQUESTS)
      .map(async (request) => orLookup(scene, await reread(scene, request))),
  );
  return withOneSearch(scene, settled)
    .flatMap((request) => perItem(scene, request))
    .slice(0, MAX_REQUESTS);
}

/** "Reply: thank you" and "close it" are about the confidential record that was just shown. */
async function orTwin(scene: Scene, request: Request): Promise<Request> {
  if (request.kind !== "errand" || !request.match) return request;
  const { domain, tools, thread } = scene;
  const twin = guideOf(domain, request.tool)?.twin;
  const tool = twin && !twin.unless.test(request.match.concepts) && toolNamed(tools, twin.tool);
  const shown = toolNamed(tools, successesIn(thread).at(-1)?.name ?? "");
  if (!tool || shown?.sensitivity !== "confidential") return request;
  return "ask" in (await fill(scene, request)) ? { ...request, tool } : request;
}

/** "Book RTT on Monday" is clear once RTT is known as one of the caller's own types. */
async function reread(scene: Scene, request: Request): Promise<Request> {
  if (request.kind !== "unclear" && !(request.kind === "errand" && request.match?.loose))
    return request;
  const common = await scene.domain.inCommonWords(request.text, scene.user).catch(() => undefined);
  const again = common ? toRequest(scene, common) : undefined;
  return again?.kind === "errand" ? { ...again, text: request.text } : request;
}

/** A story and its one question are searched for together. */
function withOneSearch({ domain }: Scene, requests: Request[]): Request[] {
  const searches = requests
    .filter((request) => request.kind === "errand")
    .filter(({ tool }) => tool.name === domain.lookup?.tool);
  const texts = searches.map(({ text }) => text);
  const [first] = searches;
  const oneStory =
    searches.length === requests.length && texts.slice(0, -1).every((text) => text.endsWith("."));
  return first && oneStory ? [{ ...first, text: texts.join(" ") }] : requests;
}

/** "For June and July" becomes the same errand twice, each corrected by one item. */
function perItem({ domain }: Scene, request: Request): Request[] {
  if (request.kind !== "errand" || !guideOf(domain, request.tool)?.perItem) return [request];
  const items = clip(request.text.split("\n").at(-1) ?? "", 300).split(/\s(?:and|or)\s(?=\S)/i);
  if (items.length === 1) return [request];
  return items.map((item) => ({ ...request, text: `${request.text}\n${item}` }));
}
