import { plansFor } from "./chaos/plans.js";
const p = plansFor(1000, 1);
console.log(JSON.stringify([p[246], p[258]]));
