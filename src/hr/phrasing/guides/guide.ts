import type { Guide } from "../../../offline/domain.js";
import type { Phrasing } from "../../../pipeline/tool.js";

/** All that is known of how people ask for one tool. Patterns see text in the vocabulary's concepts. */
export type Phrase = Guide &
  Required<Pick<Phrasing, "examples" | "fill">> &
  Pick<Phrasing, "offer">;

export type Phrasebook = Readonly<Record<string, Phrase>>;

export type Refusal = NonNullable<Guide["refuse"]>;

/** A question about what has happened, which no write answers. */
export const ASKS_ABOUT =
  /^(what|when|where|who|which|why|AMOUNT|is|are|am|was|were|did|does|has|have|do i|should|SHOW|STATUS)\b/;
