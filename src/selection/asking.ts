import { once } from "../runtime/once.js";
import { terms } from "../text/terms.js";

const askingTerms = once(
  () =>
    new Set(
      terms(`help assist need want wish like love hope try able possible interested curious wonder look
      find get give provide show tell know see use make take go offer share suggest recommend check
      access information info details specific particular certain various different relevant available
      best good great top most more all one few many new way kind type thing tool app plugin user based
      related regarding including currently up out now today right well lot sure comprehensive latest
      recent popular`),
    ),
);

/** Any request has these. Few descriptions do, so rarity alone would take them for its subject. */
export function isAskingTerm(term: string): boolean {
  return askingTerms().has(term);
}
