import { clip } from "../../text/lines.js";
import { guideOf } from "./domain.js";
import { orLookup } from "./lookup.js";
import { withOffer } from "./offers.js";
import { asReply } from "./replies.js";
import { requestsIn, sentencesOf } from "./requests.js";
import type { Request, Scene } from "./scene.js";

const MAX_REQUESTS = 8;

/** What the latest message asks for. */
export async function understand(scene: Scene): Promise<Request[]> {
  const reply = await asReply(scene);
  const asked = reply ? [reply] : requestsIn(scene, sentencesOf(scene.thread.current.text));
  const offering = await withOffer(scene, asked);
  if (offering) return offering.slice(-MAX_REQUESTS);
  const settled = await Promise.all(
    asked.slice(0, MAX_REQUESTS).map((request) => orLookup(scene, request)),
  );
  return settled.flatMap((request) => perItem(scene, request)).slice(0, MAX_REQUESTS);
}

/** "For June and July" becomes the same errand twice, each corrected by one item. */
function perItem({ domain }: Scene, request: Request): Request[] {
  if (request.kind !== "errand" || !guideOf(domain, request.tool)?.perItem) return [request];
  const items = clip(request.text.split("\n").at(-1) ?? "", 300).split(/\s(?:and|or)\s(?=\S)/i);
  if (items.length === 1) return [request];
  return items.map((item) => ({ ...request, text: `${request.text}\n${item}` }));
}
