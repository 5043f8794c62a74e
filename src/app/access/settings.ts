import { isIPv4 } from "node:net";
import { z } from "zod";
import { HelpdeskError } from "../../common/errors.js";
import type { Environment } from "../host.js";

const url = z.url({ protocol: /^https?$/, abort: true, error: "must be an http or https URL" });
const origin = url
  .refine((text) => new URL(text).pathname === "/", "must have no path")
  .transform((text) => new URL(text).origin);
const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));

const ANY_TENANT = /\/(common|organizations|consumers)\/v2\.0/i;

const variables = z
  .object({
    HRDESK_PUBLIC_URL: origin.optional(),
    HRDESK_ALLOWED_ORIGINS: list.pipe(z.array(origin)).default([]),
    HRDESK_RATE_LIMIT: z.coerce.number().int().positive().default(600),
    HRDESK_METRICS_TOKEN: z.string().min(16).optional(),
    HRDESK_OIDC_ISSUER: url
      .refine(
        (text) => text.startsWith("https:") || isLoopback(new URL(text).hostname),
        "must use https",
      )
      .optional(),
    HRDESK_OIDC_CLIENT_ID: z.string().optional(),
    HRDESK_OIDC_CLIENT_SECRET: z.string().optional(),
    HRDESK_OIDC_AUDIENCE: list.optional(),
    HRDESK_OIDC_SCOPES: list.default(["openid", "email"]),
    HRDESK_OIDC_TRUST_EMAIL: z.stringbool().default(false),
  })
  .refine(
    // Anyone can make an Entra tenant, and give its users any address.
    (given) => !given.HRDESK_OIDC_TRUST_EMAIL || !ANY_TENANT.test(given.HRDESK_OIDC_ISSUER ?? ""),
    "HRDESK_OIDC_TRUST_EMAIL needs the issuer of your own tenant",
  )
  .refine(
    (given) => !given.HRDESK_OIDC_ISSUER === !given.HRDESK_OIDC_CLIENT_ID,
    "HRDESK_OIDC_ISSUER and HRDESK_OIDC_CLIENT_ID must be set together",
  )
  .transform(({ HRDESK_OIDC_ISSUER: issuer, HRDESK_OIDC_CLIENT_ID: clientId, ...given }) => ({
    /** Where browsers reach the server, when that is not where it listens. */
    publicOrigin: given.HRDESK_PUBLIC_URL,
    /** Other sites whose pages may call the API, with a token of their own. */
    allowedOrigins: given.HRDESK_ALLOWED_ORIGINS,
    /** Per person. */
    requestsPerMinute: given.HRDESK_RATE_LIMIT,
    metricsToken: given.HRDESK_METRICS_TOKEN,
    oidc:
      issuer && clientId
        ? {
            issuer,
            clientId,
            clientSecret: given.HRDESK_OIDC_CLIENT_SECRET,
            /** A bearer JWT must name one of these, or the resource that it is sent to. */
            audiences: given.HRDESK_OIDC_AUDIENCE ?? [clientId],
            /** What MCP clients are told to ask the issuer for. */
            scopes: given.HRDESK_OIDC_SCOPES,
            /** Takes an address that the issuer does not mark as verified. */
            trustEmail: given.HRDESK_OIDC_TRUST_EMAIL,
          }
        : undefined,
  }));

export type ServerSettings = z.output<typeof variables>;
export type OidcSettings = NonNullable<ServerSettings["oidc"]>;

export function serverSettings(env: Environment): ServerSettings {
  const parsed = variables.safeParse(
    Object.fromEntries(Object.entries(env).filter(([, value]) => value)),
  );
  if (!parsed.success) {
    throw new HelpdeskError(
      "configuration",
      `The server's settings are not valid:\n${z.prettifyError(parsed.error)}`,
    );
  }
  return parsed.data;
}

/** `langgraphjs dev` tells its server where it listens. No other LangGraph server is local. */
export function isLocalDevServer({ NODE_ENV, LANGGRAPH_API_URL = "" }: Environment): boolean {
  return (
    NODE_ENV === "development" &&
    URL.canParse(LANGGRAPH_API_URL) &&
    isLoopback(new URL(LANGGRAPH_API_URL).hostname)
  );
}

/** Whether a host, as a URL or `--host` spells it, can only be this machine. */
export function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host) || (isIPv4(host) && host.startsWith("127."));
}
