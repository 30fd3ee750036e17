// A game is stored whole at each move, so that it is never half written. A crowded one repeats itself so much that
// compressing it saves more than writing only its changed parts would, since one move can change most of them.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Packing } from "./record.js";

/** Anything smaller stays readable to whoever looks into the world's data. */
const PLAIN_BYTES = 30_000;

export const deflated: Packing = {
  pack(json) {
    const bytes = strToU8(json);
    return bytes.length > PLAIN_BYTES ? btoa(strFromU8(deflateSync(bytes), true)) : undefined;
  },
  unpack: (text) => strFromU8(inflateSync(strToU8(atob(text), true))),
};

/** The migration to the first format that may be packed. An older version then says that the record is newer. */
export const toPackable = (data: unknown): unknown => data;
