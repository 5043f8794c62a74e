import { auditStore } from "../../../src/db/audit.js";
import { bearer, type ServerOptions, testServer, tokenFor } from "../../support/server.js";

/** A server, and a way to call the page's API on it as any person. An object is sent as JSON. */
export async function testPortal(options?: ServerOptions) {
  const { url, core } = await testServer(options);
  async function api(as: string, path: string, body?: object | string) {
    return fetch(`${url}/api${path}`, {
      headers: bearer(await tokenFor(core, as)),
      ...(body && { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) }),
    });
  }
  async function audit() {
    const records = [];
    for await (const record of auditStore(core.database).read({})) records.push(record);
    return records;
  }
  const json = async (...call: Parameters<typeof api>) => (await api(...call)).json();
  return { url, core, api, json, audit };
}
