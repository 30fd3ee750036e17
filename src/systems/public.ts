// What macros and modules call straight from the module's API, as in `rules/public.ts`.
export { weighActor } from "./at-start.js";
export { registerSystem } from "./register.js";
