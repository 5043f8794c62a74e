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
