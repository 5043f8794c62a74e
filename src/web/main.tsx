import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import useSWR, { SWRConfig } from "swr";
import { Router } from "wouter";
import { useHashLocation } from "wouter/use-hash-location";
import { isPassing, request, SESSION, type Session, SessionContext } from "./lib/http.js";
import { Shell } from "./shell/shell.js";
import { applyTheme } from "./shell/sidebar.js";
import { Gate, SignIn } from "./shell/sign-in.js";
import { Problem } from "./ui/states.js";

function App(): ReactNode {
  const { data: session, error, mutate } = useSWR<Session, Error>(SESSION, request);
  if (!session) return <Gate>{error && <Problem error={error} retry={mutate} />}</Gate>;
  if (!session.user) return <SignIn method={session.signIn} />;
  return (
    // Each person gets a cache of their own, so nothing of one is ever shown to the next.
    <SWRConfig
      key={session.user.id}
      value={{ provider: () => new Map(), fetcher: request, shouldRetryOnError: isPassing }}
    >
      <SessionContext value={{ ...session, user: session.user }}>
        <Router hook={useHashLocation}>
          <Shell />
        </Router>
      </SessionContext>
    </SWRConfig>
  );
}

applyTheme();
createRoot(document.getElementById("root")!).render(<App />);
