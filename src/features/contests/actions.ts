export * from "./begin-actions.js";
export * from "./play-actions.js";
