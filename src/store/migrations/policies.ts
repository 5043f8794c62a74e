import { createTables } from "./create-tables.js";

export const policies = createTables();
