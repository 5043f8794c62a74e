import type { Command } from "commander";
import { addServeCommand } from "./serve.js";
import { addTokenCommand } from "./token.js";

export function addAdminCommands(program: Command): void {
  addServeCommand(program);
  addTokenCommand(program);
}
