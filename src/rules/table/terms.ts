import type { Label } from "../label.js";

/** The name of one of these rules' numbers. Cards store these keys, so they are never renamed. */
export const tableTerm = (name: string): Label => ({ key: `REFKIT.Table.term.${name}` });
