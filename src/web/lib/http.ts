import { createContext, use } from "react";
import { mutate } from "swr";
import type { Caller } from "../../pipeline/tool.js";

export const SESSION = "/auth/session";
export const UNREACHABLE = "hrdesk cannot be reached. Check your connection.";

/** Its message is fit to show. Without a status, the server never answered. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** Whether the same request could succeed later. */
export function isPassing(error: unknown): boolean {
  return error instanceof RequestError && (error.status ?? 500) >= 500;
}

/** `fetch` that brings back the sign-in screen when the session has ended. */
export async function signedFetch(...call: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...call);
  if (response.status === 401) void mutate(SESSION);
  return response;
}

export async function request<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await signedFetch(path, init).catch(() => {
    throw new RequestError(UNREACHABLE);
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (!response.ok) throw new RequestError(refusalIn(body), response.status);
  return body as T;
}

export function post<T>(path: string, body: unknown = {}): Promise<T> {
  const headers = { "content-type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

export function refusalIn(body: unknown): string {
  const { message } = (body ?? {}) as { message?: unknown };
  return typeof message === "string" ? message : "Something went wrong on the server.";
}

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

/** `crypto.randomUUID` is missing on a page served over plain HTTP. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
