// What macros call straight from the module's API, as in `rules/public.ts`.
export { weighActor } from "./inventory/index.js";
