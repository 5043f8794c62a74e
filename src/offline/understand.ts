import { clip } from "../common/text.js";
import { sentencesOf } from "./cues.js";
import { guideOf, toolNamed } from "./domain.js";
import { fill } from "./fill.js";
import { chanceOf, type Match } from "./matcher.js";
import { asReply, withContext } from "./replies.js";
import { withConcern } from "./reporting.js";
import { requestsIn, toRequest } from "./requests.js";
import { type Request, type Scene, successesIn } from "./thread.js";

const MAX_REQUESTS = 8;
/** What someone else wrote, below a reply, asks for nothing. */
const QUOTED_MAIL = /^(>|On .{1,120} wrote:\s*$).*/gm;
/** With less than this for the search, the doubt is between records, and it is better to ask. */
const MAY_BE_LOOKUP = 0.06;

/** What the latest message asks for. */
export async function understand(scene: Scene): Promise<Request[]> {
  const { text } = scene.thread.current;
  const match = await scene.match(text);
  if (match.sure?.talk?.urgent) return [{ kind: "talk", talk: match.sure.talk }];
  const reply = await asReply(scene);
  const read = reply
    ? [reply]
    : await requestsIn(scene, sentencesOf(text.replace(QUOTED_MAIL, "")));
  if (read.length === 0) return [{ kind: "unclear", text, match }];
  const asked = await Promise.all(read.map((request) => orInstead(scene, request)));
  const concerned = await withConcern(scene, asked);
  if (concerned) return weighty(concerned).slice(-MAX_REQUESTS);
  const settled = await Promise.all(
    asked
      .slice(0, MAX_REQUESTS)
      .map(async (request) =>
        request.kind === "unclear" ? clarified(scene, request) : withContext(scene, request),
      ),
  );
  return weighty(settled)
    .flatMap((request) => perItem(scene, request))
    .slice(0, MAX_REQUESTS);
}

/** Less the pleasantries, and less what was taken back: "Book Monday. No, don't." */
function weighty(requests: readonly Request[]): Request[] {
  const withdrawn = requests.findLastIndex(({ kind }) => kind === "withdrawn");
  const refusal = requests[withdrawn];
  // "But don't raise a ticket" forbids only a write. A bare "no need" forbids a look too.
  const forbidsLook = refusal?.kind === "withdrawn" && refusal.bare;
  const kept = requests.filter((request, at) => {
    if (request.kind === "talk") return !request.talk.pleasantry;
    if (request.kind !== "errand" || at > withdrawn) return at > withdrawn;
    return request.tool.effect === "read" && !(request.tool.sensitivity && forbidsLook);
  });
  return kept.length > 0 ? kept : requests.slice(withdrawn).slice(0, 1);
}

/** "Close it" is about whatever was just shown, unless the words say what else. */
async function orInstead(scene: Scene, request: Request): Promise<Request> {
  if (request.kind !== "errand" || !request.match) return request;
  const { domain, tools, thread, user } = scene;
  const shown = toolNamed(tools, successesIn(thread).at(-1)?.name);
  const tool = toolNamed(
    tools,
    guideOf(domain, request.tool)?.instead?.(request.text, shown, user),
  );
  if (!tool) return request;
  const named = tool.sensitivity === "confidential" && "args" in (await fill(scene, request));
  return named ? request : { ...request, tool };
}

/** A question that fits no tool may be in the caller's own terms, or be one for the search. */
async function clarified(scene: Scene, request: Request & { kind: "unclear" }): Promise<Request> {
  const { domain, tools, user } = scene;
  const { text, match } = request;
  // "Book RTT on Monday" is clear once RTT is known as one of the caller's own types.
  const common = await domain.inCommonWords(text, user).catch(() => undefined);
  const again = common ? await toRequest(scene, common) : undefined;
  if (again?.kind === "errand") return { ...again, text };

  const tool = toolNamed(tools, domain.lookup?.tool);
  if (!tool || chanceOf(match, tool) < MAY_BE_LOOKUP || (await refusalNear(scene, text, match)))
    return request;
  if (match.candidates[0]?.tool === tool) return { kind: "errand", tool, text };
  const covered = await domain.lookup?.covers(text, user).catch(() => false);
  return covered ? { kind: "errand", tool, text } : request;
}

const NEAREST = 3;

/** What the nearest tools would refuse is not searched for, or offered, either. */
export async function refusalNear(
  { domain, user }: Scene,
  text: string,
  { candidates, sure }: Match,
): Promise<string | undefined> {
  if (sure) return undefined;
  const guides = candidates.slice(0, NEAREST).map(({ tool }) => tool && guideOf(domain, tool));
  return guides.find((guide) => guide?.refuse)?.refuse?.(text, user);
}

/** "For June and July" becomes the same errand twice, each corrected by one item. */
function perItem({ domain }: Scene, request: Request): Request[] {
  if (request.kind !== "errand" || !guideOf(domain, request.tool)?.perItem) return [request];
  const items = clip(request.text.split("\n").at(-1) ?? "", 300).split(/\s(?:and|or)\s(?=\S)/i);
  if (items.length === 1 || request.draft) return [request];
  return items.map((item) => ({ ...request, text: `${request.text}\n${item}` }));
}
