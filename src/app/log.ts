import { createRequire } from "node:module";
import type { Logger, pino as Pino } from "pino";
import { once } from "../common/async.js";
import type { Log } from "../common/log.js";
import type { Environment } from "./config.js";

/** JSON lines on standard error. Most commands log nothing, so pino loads on first use. */
export function createLog(env: Environment): Log {
  const logger = once((): Logger => {
    const pino = createRequire(import.meta.url)("pino") as typeof Pino;
    return pino({ level: env.HRDESK_LOG || "info", base: null }, process.stderr);
  });
  return {
    info: (fields, message) => logger().info(fields, message),
    warn: (fields, message) => logger().warn(fields, message),
    error: (fields, message) => logger().error(fields, message),
  };
}
