import { expect, onTestFinished } from "vitest";
import { createHelpdesk, type HelpdeskOptions } from "../../src/index.js";
import { freshEnv } from "./home.js";
import { type Script, startProvider } from "./provider.js";

/** An offline helpdesk: on the demo company, unless `env` names a home with imported data. */
export async function testDesk(options: HelpdeskOptions = {}) {
  const desk = await createHelpdesk({ ...options, env: options.env ?? (await freshEnv()) });
  onTestFinished(() => desk.close());
  return desk;
}

/** A helpdesk on the real ChatOpenAI and a scripted endpoint, which must never have to refuse a request. */
export async function scriptedDesk(script: Script, options: HelpdeskOptions = {}) {
  const provider = await startProvider(script);
  onTestFinished(() => {
    provider.close();
    expect(provider.refusals).toEqual([]);
  });
  const env = { ...(options.env ?? (await freshEnv())), ...provider.env } as Record<string, string>;
  const settings = { ...options.settings, agent: { prefetch: false, ...options.settings?.agent } };
  return { desk: await testDesk({ ...options, env, settings }), provider, env };
}
