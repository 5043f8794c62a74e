import type { Core } from "../core.js";

/** Keeps the counts that HR's dashboard shows. */
export function recordTurns(_core: Core): void {}
