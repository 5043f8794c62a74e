import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import Provider from "oidc-provider";

const CLIENT = { client_id: "hrdesk", client_secret: "a-secret-of-the-tests" };
export const AUDIENCE = "urn:hrdesk";

// The provider's own sample pages load a font from the internet.
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Sign in</title>
<form method="post"><label>Email <input name="email"></label><button>Sign in</button></form>`;

const claimsOf = (email: string) => ({
  email: email.replace("unverified.", ""),
  email_verified: !email.startsWith("unverified."),
});

/**
 * A real OpenID provider on loopback, for a server on any port of 127.0.0.1. Its login page has a
 * field "Email" and a button "Sign in". An address after "unverified." is given as not verified.
 */
export async function startOidc() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  const provider = new Provider(issuer, {
    clients: [
      { ...CLIENT, application_type: "native", redirect_uris: ["http://127.0.0.1/auth/callback"] },
    ],
    jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: "only" }] },
    cookies: { keys: ["cookies-of-the-tests"] },
    claims: { email: ["email", "email_verified"] },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, accountId) => ({
      accountId,
      claims: () => ({ sub: accountId, ...claimsOf(accountId) }),
    }),
  });

  const protocol = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url!.startsWith("/interaction/")) return protocol(request, response);
    if (request.method === "GET")
      return response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
    const accountId = new URLSearchParams(await text(request)).get("email")!;
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    issuer,
    env: {
      HRDESK_OIDC_ISSUER: issuer,
      HRDESK_OIDC_CLIENT_ID: CLIENT.client_id,
      HRDESK_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      HRDESK_OIDC_AUDIENCE: AUDIENCE,
    },
    /** A bearer token under the provider's key. `claims` replace the right ones. */
    jwt: (email: string, claims: object = {}, key = privateKey) =>
      new SignJWT({
        iss: issuer,
        aud: AUDIENCE,
        exp: Date.now() / 1000 + 600,
        ...claimsOf(email),
        ...claims,
      })
        .setProtectedHeader({ alg: "RS256", kid: "only" })
        .sign(key),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
