import { type Helpdesk, openHelpdesk } from "../app/helpdesk.js";
import type { Core } from "../app/core.js";
import { withCore } from "./with-core.js";

export function withDesk<T>(work: (desk: Helpdesk, core: Core) => Promise<T>): Promise<T> {
  return withCore(async (core) => work(await openHelpdesk(core), core));
}
