import { createTables } from "./create-tables.js";

export const insights = createTables();
