import type { ComponentType } from "react";
import { calendar } from "./calendar/index.js";
import type { LinksProps, Screen } from "./capability.js";
import { cases } from "./cases/index.js";
import { documents } from "./documents/index.js";
import { imports } from "./imports/index.js";
import { insights } from "./insights/index.js";
import { leave } from "./leave/index.js";
import type { User } from "./lib/http.js";
import { pay } from "./pay/index.js";
import { policies } from "./policies/index.js";
import { tickets } from "./tickets/index.js";

/** Menu entries and suggestions are shown in this order. */
const CAPABILITIES = [leave, pay, calendar, policies, documents, tickets, cases, imports, insights];

export const SUGGESTIONS = CAPABILITIES.flatMap(({ suggestions = [] }) => suggestions);

/** By tool name. */
export const CARDS = new Map(
  CAPABILITIES.flatMap(
    ({ cards = {} }) => Object.entries(cards) as [string, ComponentType<object>][],
  ),
);

/** By tool name. */
export const LINKS = new Map(
  CAPABILITIES.flatMap(
    ({ links = {} }) => Object.entries(links) as [string, ComponentType<LinksProps<object>>][],
  ),
);

/** By tool name. */
export const EDITORS = new Map(CAPABILITIES.flatMap(({ editors = {} }) => Object.entries(editors)));

/** Only what to show. The server checks the role again on every request. */
export function screensFor(user: User): Screen[] {
  return CAPABILITIES.flatMap(({ screens = [] }) => screens).filter(({ roles }) =>
    roles.some((role) => user.roles.includes(role)),
  );
}
