import { createRemoteJWKSet, errors, jwtVerify } from "jose";
import * as client from "openid-client";
import { once } from "../../common/async.js";
import type { Fields } from "../../common/json.js";
import type { Log } from "../../common/log.js";
import type { OidcSettings } from "./settings.js";

/** The credential proves nobody. The message may be shown to whoever presented it. */
export class SignInError extends Error {
  override readonly name = "SignInError";
}

/** The identity provider did not answer, so the credential is neither good nor bad. */
export class ProviderUnreachable extends Error {
  override readonly name = "ProviderUnreachable";

  constructor(cause: unknown) {
    super("The sign-in provider cannot be reached. Try again shortly.", { cause });
  }
}

/** What the browser keeps between leaving for the provider and coming back. */
interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** Each way in ends with an email address that the provider has verified. */
export interface IdentityProvider {
  begin(redirectUri: string): Promise<{ url: string; attempt: Attempt }>;
  finish(callback: URL, attempt: Attempt): Promise<string>;
  verify(jwt: string, resources: string[]): Promise<string>;
}

type Tokens = Awaited<ReturnType<typeof client.authorizationCodeGrant>>;

const TIMEOUT_SECONDS = 10;
const CLOCK_SKEW_SECONDS = 5;
const EITHER_WAY = ["client_secret_basic", "client_secret_post"];

export function identityProvider(settings: OidcSettings, log: Log): IdentityProvider {
  const { clientSecret: secret } = settings;
  const basic = once(() => discover(settings, secret ? secretByBasic(secret) : client.None()));
  const post = once(() => discover(settings, client.ClientSecretPost(secret)));
  const keys = once(async () =>
    createRemoteJWKSet(new URL((await basic()).serverMetadata().jwks_uri ?? "")),
  );
  let accepted: typeof basic | undefined;

  /**
   * Discovery lists what the issuer takes, basic by default, and not what this client is registered
   * for. So where it may take both, a refused secret is sent the other way, which does not use up the code.
   */
  async function redeem(
    callback: URL,
    checks: client.AuthorizationCodeGrantChecks,
  ): Promise<Tokens> {
    const methods =
      (await basic()).serverMetadata().token_endpoint_auth_methods_supported ?? EITHER_WAY;
    const takesPost = Boolean(secret) && methods.includes("client_secret_post");
    const first =
      accepted ?? (takesPost && !methods.includes("client_secret_basic") ? post : basic);
    const send = async (way: typeof basic): Promise<Tokens> => {
      const tokens = await client.authorizationCodeGrant(await way(), callback, checks);
      accepted = way;
      return tokens;
    };
    try {
      return await send(first).catch((error: unknown) => {
        if (!takesPost || !isAboutClient(error)) throw error;
        return send(first === basic ? post : basic);
      });
    } catch (error) {
      if (isAboutClient(error))
        log.warn(
          {},
          "The issuer gave this client no token. Check HRDESK_OIDC_CLIENT_ID and HRDESK_OIDC_CLIENT_SECRET, which may have expired.",
        );
      throw error;
    }
  }

  function emailIn(claims: Fields): string {
    const { email } = claims;
    if (typeof email === "string" && (settings.trustEmail || isVerified(claims))) return email;
    log.warn(
      {},
      typeof email === "string"
        ? "The issuer did not mark an email address as verified. If only your administrators can set addresses there, set HRDESK_OIDC_TRUST_EMAIL=1."
        : "The issuer sent no email claim. Add it to the token there.",
    );
    throw new SignInError("The sign-in provider gave no verified email address.");
  }

  return {
    async begin(redirectUri) {
      const config = await basic();
      const attempt = {
        state: client.randomState(),
        nonce: client.randomNonce(),
        verifier: client.randomPKCECodeVerifier(),
      };
      const url = client.buildAuthorizationUrl(config, {
        redirect_uri: redirectUri,
        scope: "openid email",
        state: attempt.state,
        nonce: attempt.nonce,
        code_challenge: await client.calculatePKCECodeChallenge(attempt.verifier),
        code_challenge_method: "S256",
      });
      return { url: url.href, attempt };
    },

    async finish(callback, { state, nonce, verifier }) {
      const config = await basic();
      let claims: Fields;
      try {
        const tokens = await redeem(callback, {
          expectedState: state,
          expectedNonce: nonce,
          pkceCodeVerifier: verifier,
        });
        // An expected nonce makes the ID token mandatory.
        const id = tokens.claims() as client.IDToken;
        const complete =
          "email" in id && (settings.trustEmail || "email_verified" in id || "xms_edov" in id);
        const canAsk = Boolean(config.serverMetadata().userinfo_endpoint);
        claims =
          complete || !canAsk
            ? id
            : await client.fetchUserInfo(config, tokens.access_token, id.sub);
      } catch (cause) {
        throw new SignInError("The sign-in was not completed.", { cause });
      }
      return emailIn(claims);
    },

    async verify(jwt, resources) {
      const config = await basic();
      const { payload } = await jwtVerify(jwt, await keys(), {
        issuer: config.serverMetadata().issuer,
        audience: [...settings.audiences, ...resources],
        requiredClaims: ["exp"],
        clockTolerance: CLOCK_SKEW_SECONDS,
      }).catch((error: unknown) => {
        throw isAboutToken(error)
          ? new SignInError("The token is not valid, or has expired.")
          : new ProviderUnreachable(error);
      });
      return emailIn(payload);
    },
  };
}

/** `ClientSecretBasic` also escapes `-`, `_`, `.` and `~`, which some issuers never unescape. */
function secretByBasic(secret: string): client.ClientAuth {
  return (_issuer, { client_id }, _body, headers) => {
    const pair = [client_id, secret].map(encodeURIComponent).join(":");
    headers.set("authorization", `Basic ${btoa(pair)}`);
  };
}

async function discover(
  { issuer, clientId }: OidcSettings,
  authentication: client.ClientAuth,
): Promise<client.Configuration> {
  const url = new URL(issuer);
  try {
    return await client.discovery(url, clientId, undefined, authentication, {
      timeout: TIMEOUT_SECONDS,
      // The settings allow plain HTTP on loopback only.
      execute: url.protocol === "http:" ? [client.allowInsecureRequests] : [],
    });
  } catch (error) {
    throw new ProviderUnreachable(error);
  }
}

/** Any other failure is in fetching the provider's keys. */
function isAboutToken(error: unknown): boolean {
  return error instanceof errors.JOSEError && !/^ERR_(JOSE_GENERIC|JWKS_TIMEOUT)$/.test(error.code);
}

/** Issuers word a refused secret in many ways, and a bad code in one. */
function isAboutClient(error: unknown): boolean {
  return (
    error instanceof client.WWWAuthenticateChallengeError ||
    (error instanceof client.ResponseBodyError && error.error !== "invalid_grant")
  );
}

/** Entra has no `email_verified`; its optional claim `xms_edov` says the same. Both also come as text. */
function isVerified({ email_verified, xms_edov }: Fields): boolean {
  const mark = email_verified ?? xms_edov;
  return mark === true || mark === 1 || (typeof mark === "string" && /^(true|1)$/i.test(mark));
}
