import { createRemoteJWKSet, errors, jwtVerify } from "jose";
import * as client from "openid-client";
import { once } from "../runtime/once.js";
import type { Fields } from "../runtime/result.js";
import { ProviderUnreachable, SignInError } from "./errors.js";

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  /** A bearer JWT must name one of these. */
  audiences: string[];
}

/** What the browser keeps between leaving for the provider and coming back. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** Each way in ends with an email address that the provider has verified. */
export interface IdentityProvider {
  begin(redirectUri: string): Promise<{ url: string; attempt: Attempt }>;
  finish(callback: URL, attempt: Attempt): Promise<string>;
  verify(jwt: string): Promise<string>;
}

const TIMEOUT_SECONDS = 10;
const CLOCK_SKEW_SECONDS = 5;

export function identityProvider(settings: OidcSettings): IdentityProvider {
  const issuer = new URL(settings.issuer);
  const discover = once(async () => {
    try {
      const config = await client.discovery(
        issuer,
        settings.clientId,
        settings.clientSecret,
        undefined,
        {
          timeout: TIMEOUT_SECONDS,
          // The settings allow plain HTTP on loopback only.
          execute: issuer.protocol === "http:" ? [client.allowInsecureRequests] : [],
        },
      );
      return { config, keys: createRemoteJWKSet(new URL(config.serverMetadata().jwks_uri ?? "")) };
    } catch (error) {
      throw new ProviderUnreachable(error);
    }
  });

  return {
    async begin(redirectUri) {
      const { config } = await discover();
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
      const { config } = await discover();
      let claims: Fields;
      try {
        const tokens = await client.authorizationCodeGrant(config, callback, {
          expectedState: state,
          expectedNonce: nonce,
          pkceCodeVerifier: verifier,
        });
        // An expected nonce makes the ID token mandatory.
        const id = tokens.claims() as client.IDToken;
        const complete = "email_verified" in id || "xms_edov" in id;
        claims = complete ? id : await client.fetchUserInfo(config, tokens.access_token, id.sub);
      } catch (cause) {
        throw new SignInError("The sign-in was not completed.", { cause });
      }
      return verifiedEmail(claims);
    },

    async verify(jwt) {
      const { config, keys } = await discover();
      const { payload } = await jwtVerify(jwt, keys, {
        issuer: config.serverMetadata().issuer,
        audience: settings.audiences,
        requiredClaims: ["exp"],
        clockTolerance: CLOCK_SKEW_SECONDS,
      }).catch((error: unknown) => {
        throw isAboutToken(error)
          ? new SignInError("The token is not valid, or has expired.")
          : new ProviderUnreachable(error);
      });
      return verifiedEmail(payload);
    },
  };
}

/** Any other failure is in fetching the provider's keys. */
function isAboutToken(error: unknown): boolean {
  return error instanceof errors.JOSEError && !/^ERR_(JOSE_GENERIC|JWKS_TIMEOUT)$/.test(error.code);
}

/** Entra has no `email_verified`; its optional claim `xms_edov` says the same. */
function verifiedEmail({ email, email_verified, xms_edov }: Fields): string {
  if (typeof email === "string" && (email_verified ?? xms_edov) === true) return email;
  throw new SignInError("The sign-in provider gave no verified email address.");
}
