import { guideOf, toolNamed } from "./domain.js";
import type { Request, Scene } from "./scene.js";

/** The open-ended search as a request, if it has an answer to this text. */
export async function asLookup(scene: Scene, text: string): Promise<Request | undefined> {
  const { domain, tools, user } = scene;
  const tool = toolNamed(tools, domain.lookup.tool);
  const { offTopic, concepts } = scene.match(text);
  if (!tool || offTopic || guideOf(domain, tool)?.never?.test(concepts)) return undefined;
  const covered = await domain.lookup.covers(text, user).catch(() => false);
  return covered ? { kind: "errand", tool, text } : undefined;
}

/** A question that fits no tool, or a built-in read only loosely, is often one for the search. */
export async function orLookup(scene: Scene, request: Request): Promise<Request> {
  const unsettled =
    request.kind === "unclear" ||
    (request.kind === "errand" && request.match?.loose && request.tool.effect === "read" && guideOf(scene.domain, request.tool));
  if (!unsettled) return request;
  const nearest = request.match?.candidates[0]?.tool;
  const refused = nearest && (await guideOf(scene.domain, nearest)?.refuse?.(request.text, scene.user));
  return (!refused && (await asLookup(scene, request.text))) || request;
}
