export * from "./play-actions.js";
export * from "./test-actions.js";
