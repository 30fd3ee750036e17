import { inflateRawSync } from "node:zlib";

/** The data in a record's stored text, packed or not. */
export function dataIn(text) {
  const { data, packed } = JSON.parse(text);
  return packed ? JSON.parse(inflateRawSync(Buffer.from(data, "base64"))) : data;
}
