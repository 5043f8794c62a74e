import { hosted } from "../src/server/hosted/index.js";

export const { app } = await hosted();
