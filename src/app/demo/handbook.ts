import type { Core } from "../core.js";

export async function seedDemoHandbook(_core: Core): Promise<void> {}
