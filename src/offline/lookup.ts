import { guideOf, toolNamed } from "./domain.js";
import type { Match } from "./matcher.js";
import type { Request, Scene } from "./scene.js";

const NEAREST = 3;

/** The open-ended search as a request, if it has an answer to this text. */
export async function asLookup(scene: Scene, text: string): Promise<Request | undefined> {
  const { domain, tools, user } = scene;
  const tool = toolNamed(tools, domain.lookup?.tool);
  const { offTopic, concepts } = scene.match(text);
  const stray = offTopic || (tool && guideOf(domain, tool)?.never?.test(concepts));
  if (!tool || (stray && !domain.lookup?.onTopic.test(concepts))) return undefined;
  const covered = await domain.lookup?.covers(text, user).catch(() => false);
  return covered ? { kind: "errand", tool, text } : undefined;
}

/** A question that fits no tool, or a built-in read only loosely, is often one for the search. */
export async function orLookup(scene: Scene, request: Request): Promise<Request> {
  const unsettled =
    request.kind === "unclear" ||
    (request.kind === "errand" &&
      request.match?.loose &&
      request.tool.effect === "read" &&
      guideOf(scene.domain, request.tool));
  if (!unsettled) return request;
  const refused = request.match && (await refusalNear(scene, request.text, request.match));
  return (!refused && (await asLookup(scene, request.text))) || request;
}

/** What the nearest tools would refuse is not searched for, or offered, either. */
export async function refusalNear(
  { domain, user }: Scene,
  text: string,
  { candidates }: Match,
): Promise<string | undefined> {
  const guides = candidates.slice(0, NEAREST).map(({ tool }) => tool && guideOf(domain, tool));
  return guides.find((guide) => guide?.refuse)?.refuse?.(text, user);
}
