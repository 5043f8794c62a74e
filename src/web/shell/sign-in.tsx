import type { ReactNode } from "react";
import { mutate } from "swr";
import { post, SESSION, type Session } from "../lib/http.js";
import { useAction } from "../lib/tools.js";
import logo from "../logo.svg";
import { Field, Form, Submit } from "../ui/form.js";
import { Problem } from "../ui/states.js";

export function Gate({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="stack gate">
      <img src={logo} alt="hrdesk" width={52} height={52} />
      {children}
    </main>
  );
}

export function SignIn({ method }: { method: Session["signIn"] }): ReactNode {
  return (
    <Gate>
      <div>
        <h1>Sign in to hrdesk</h1>
        <p className="muted">Your leave, pay and policy questions, answered.</p>
      </div>
      {method === "oidc" ? (
        <a className="button primary" href="/auth/login">
          Sign in with your work account
        </a>
      ) : (
        <TokenForm />
      )}
    </Gate>
  );
}

function TokenForm(): ReactNode {
  const signIn = useAction(async (fields: Record<string, string>) => {
    await post("/auth/token", fields);
    await mutate(SESSION);
  });
  return (
    <div className="card">
      <Form onSubmit={signIn.run}>
        <Field label="Access token" hint="Ask HR or your administrator for one.">
          <input name="token" type="password" autoComplete="current-password" required />
        </Field>
        <Problem error={signIn.error} />
        <Submit busy={signIn.busy}>Sign in</Submit>
      </Form>
    </div>
  );
}
