import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A file that ships with hrdesk, found the same way from source and from a bundle. */
export function packageFile(...path: string[]): string {
  const manifest = createRequire(import.meta.url).resolve("hrdesk/package.json");
  return join(dirname(manifest), ...path);
}

/** The build of `<name>.worker.ts`. */
export function workerFile(name: string): string {
  return packageFile("dist", "workers", `${name}.js`);
}
