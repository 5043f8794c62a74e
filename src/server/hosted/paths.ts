import { SITE_PATH } from "../site.js";

const ID = "[\\w-]+";
const THREAD = `/threads/${ID}`;

/** What `hrdesk serve` has too. An endpoint that LangGraph adds later is closed until named here. */
const API = matcher([
  `GET /assistants/${ID}(/(graph|schemas|subgraphs))?`,
  `POST /(assistants|threads)/(search|count)`,
  `POST /threads`,
  `(GET|PATCH|DELETE) ${THREAD}`,
  `GET ${THREAD}/(history|state(/${ID})?)`,
  `POST ${THREAD}/(history|state/checkpoint)`,
  `GET ${THREAD}/runs(/${ID}(/(join|stream))?)?`,
  `POST ${THREAD}/runs(/(stream|wait|${ID}/cancel))?`,
]);

const DEBUGGING = matcher([`POST ${THREAD}/(state|copy)`, `POST /assistants/${ID}/versions`]);

/** Who may reach an endpoint of LangGraph's server. */
export function audienceOf({
  method,
  url,
}: Request): "public" | "members" | "debuggers" | "nobody" {
  const { pathname } = new URL(url);
  if (pathname === "/ok" || SITE_PATH.test(pathname)) return "public";
  if (API.test(`${method} ${pathname}`)) return "members";
  return DEBUGGING.test(`${method} ${pathname}`) ? "debuggers" : "nobody";
}

function matcher(endpoints: string[]): RegExp {
  return new RegExp(`^(${endpoints.join("|")})$`);
}
