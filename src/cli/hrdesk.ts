#!/usr/bin/env node
import module from "node:module";

// Node 22 and later keep compiled code between runs. It must be on before the rest loads.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
const { main } = await import("./main.js");
await main(process.argv);
