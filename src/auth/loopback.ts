import { isIPv4 } from "node:net";

/** Whether a host, as a URL or `--host` spells it, can only be this machine. */
export function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host) || (isIPv4(host) && host.startsWith("127."));
}
