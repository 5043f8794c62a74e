import type { Command } from "commander";

export function addMcpCommand(_program: Command): void {}
