import { type Command, InvalidArgumentError } from "commander";
import type { Core } from "../app/core.js";
import { HelpdeskError } from "../common/errors.js";
import type { Credential, Credentials } from "../hr/people/credentials.js";
import { withCore } from "./with-core.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_DAYS = 3650;
const SEE_LIST = "See: hrdesk token list";

type Flags = { as?: string; label?: string; days: number };

/** What every subcommand works with. */
type Scope = Flags & { core: Core; credentials: Credentials };

export function addTokenCommand(program: Command): void {
  async function run(work: (scope: Scope) => Promise<void>): Promise<void> {
    const { Credentials } = await import("../hr/people/credentials.js");
    await withCore((core) =>
      work({ ...token.opts<Flags>(), core, credentials: new Credentials(core.database) }),
    );
  }

  const token = program
    .command("token")
    .description("make an API token, printed once and stored hashed; or list or revoke tokens")
    .option("--as <id>", "the employee whose token it is")
    .option("--label <text>", "what it is for")
    .option("--days <days>", "how long it lasts", toDays, 90)
    .action(() => run(issue));
  token
    .command("list")
    .description("list the tokens of everyone, or of --as <id>")
    .action(() => run(list));
  token
    .command("revoke")
    .description("revoke one token, or with --as <id> every token and session of that employee")
    .argument("[token]", "its id, or the token itself")
    .action((given: string | undefined) => run((scope) => revoke(scope, given)));
  token
    .command("resume")
    .description("let tokens work again that a restore suspended")
    .argument("<ids...>")
    .action((ids: string[]) => run((scope) => resume(scope, ids)));
}

async function issue({ core, credentials, as, label, days }: Scope): Promise<void> {
  const { staffMember } = await import("../hr/people/callers.js");
  const { id: employee_id, name, status, hireDate, leavingDate } = await staffMember(core, as);
  const from = status === "joining" ? hireDate : null;
  // A joiner's days count from when the token is of use.
  const waitMs = from ? Math.max(0, Date.parse(from) - core.config.clock().getTime()) : 0;
  const expires_at = Math.round(Date.now() + waitMs + days * DAY_MS);
  const { id, secret } = await credentials.issue("token", { employee_id, label, expires_at });
  const [until] = [dateOf(expires_at), leavingDate].filter(Boolean).sort();
  console.log(secret);
  console.error(`Token ${id} signs in as ${name}${from ? ` from ${from}` : ""} until ${until}.`);
}

async function list({ credentials, as }: Scope): Promise<void> {
  const all = [...(await credentials.tokens()), ...(await credentials.tokens("suspended"))];
  const found = all.filter(({ employee_id }) => employee_id === (as ?? employee_id));
  if (found.length === 0) console.error("There are no tokens.");
  for (const each of found) console.log(describeToken(each));
}

async function revoke({ credentials, as }: Scope, given: string | undefined): Promise<void> {
  if (given) {
    const found =
      (await credentials.find("token", given)) ?? (await credentials.find("suspended", given));
    const id = found?.id ?? given;
    if (await credentials.revoke(id)) return console.log(`Revoked ${id}.`);
    throw new HelpdeskError("not_found", `There is no such token. ${SEE_LIST}`);
  }
  if (!as) throw new HelpdeskError("invalid_input", "Name a token, or an employee with --as <id>.");
  console.log(`Tokens and sessions revoked: ${await credentials.revokeAllOf(as)}.`);
}

async function resume({ credentials }: Scope, ids: string[]): Promise<void> {
  for (const id of ids) {
    if (!(await credentials.resume(id)))
      throw new HelpdeskError("not_found", `No suspended token has the id ${id}. ${SEE_LIST}`);
    console.log(`Resumed ${id}.`);
  }
}

export function describeToken({ id, employee_id, expires_at, label, kind }: Credential): string {
  const state = kind === "suspended" ? ["suspended"] : [];
  return [id, employee_id, `until ${dateOf(expires_at)}`, label ?? "", ...state].join("\t");
}

function toDays(text: string): number {
  const days = Number(text);
  if (days > 0 && days <= MAX_DAYS) return days;
  throw new InvalidArgumentError(`It must be above 0, and ${MAX_DAYS} at most.`);
}

function dateOf(epochMs: number): string {
  return new Date(epochMs).toISOString().slice(0, 10);
}
