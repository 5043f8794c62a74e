import { createTables } from "./create-tables.js";

export const support = createTables();
