export * from "./checks/actions.js";
export * from "./combat/actions.js";
export * from "./stealth/actions.js";
