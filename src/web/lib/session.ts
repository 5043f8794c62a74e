import { createContext, use } from "react";
import type { Caller } from "../../pipeline/tool.js";

export type User = Pick<Caller, "id" | "name" | "roles" | "today">;

export interface Session {
  user: User | null;
  demo: boolean;
  signIn: "oidc" | "token" | null;
}

type SignedIn = Session & { user: User };

export const SessionContext = createContext<SignedIn | null>(null);

export function useSession(): SignedIn {
  return use(SessionContext)!;
}
