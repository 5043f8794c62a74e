import { hosted } from "../src/server/hosted/index.js";

export const { auth } = await hosted();
