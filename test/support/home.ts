import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

export const NOW = "2026-10-01T09:00:00Z";

/** So that a child process has the encoder exactly when this one has. */
export const ENCODER_ENV = {
  HRDESK_ENCODER: process.env.HRDESK_ENCODER ?? "",
  XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? "",
};

const homes: string[] = [];
process.once("exit", () => homes.forEach((home) => rmSync(home, { recursive: true, force: true })));

/** The environment of an empty installation: on SQLite, or in the postgres suite on a new database. */
export async function freshEnv(extra: Record<string, string> = {}) {
  const home = mkdtempSync(join(tmpdir(), "hrdesk-"));
  homes.push(home);
  return {
    PATH: process.env.PATH ?? "",
    HRDESK_HOME: home,
    HRDESK_NOW: NOW,
    HRDESK_LOG: "silent",
    ...ENCODER_ENV,
    ...(process.env.TEST_ON_POSTGRES && { DATABASE_URL: await freshPostgres() }),
    ...extra,
  } as Record<string, string>;
}

/** Creates a database on the server that TEST_POSTGRES_URL names. */
export async function freshPostgres() {
  if (!process.env.TEST_POSTGRES_URL) throw new Error("Set TEST_POSTGRES_URL to run this suite.");
  const url = new URL(process.env.TEST_POSTGRES_URL);
  const client = new pg.Client(url.href);
  await client.connect();
  url.pathname = `/hrdesk_${randomUUID().replaceAll("-", "")}`;
  await client.query(`create database ${url.pathname.slice(1)}`);
  await client.end();
  return url.href;
}
