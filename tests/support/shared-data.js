import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

// Real actors and records under other licences. They are read in place, and their tests skip without them.
const folder = resolve(process.env.REFEREE_KIT_DATA ?? join(import.meta.dirname, "../../../shared/data"));

export const hasSharedData = existsSync(folder);
export const sharedFile = (...path) => join(folder, ...path);
