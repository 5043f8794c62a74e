import { createTables } from "./create-tables.js";

export const leave = createTables();
