import { createTables } from "./create-tables.js";

export const access = createTables();
