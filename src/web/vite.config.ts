import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** Compresses each file once, so that the server never has to. */
const precompress: Plugin = {
  name: "precompress",
  writeBundle({ dir = "" }, bundle) {
    for (const file of Object.keys(bundle).map((name) => join(dir, name))) {
      writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 9 }));
    }
  },
};

export default defineConfig({
  plugins: [react(), precompress],
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The Content Security Policy allows no data: address.
    assetsInlineLimit: 0,
    // The first versions with light-dark().
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    chunkSizeWarningLimit: 900,
    // useStream needs only LangChain's message classes. Without this, its tracing comes too.
    rolldownOptions: {
      treeshake: { moduleSideEffects: [{ test: /@langchain.core|langsmith/, sideEffects: false }] },
    },
  },
});
