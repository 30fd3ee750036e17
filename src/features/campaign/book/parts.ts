import type { PageFace } from "../../../foundry/pages/types.js";
import type { RecordType } from "../../../foundry/storage/record.js";
import type { View } from "../../../foundry/views/view.js";
import type { PageKind } from "./kinds.js";

/** What each part of the book has: its page, its tab in the home window, and the records that it stores. */
export interface Part {
  face: PageFace;
  section: View;
  records: RecordType<unknown>[];
}

export const PARTS: Record<PageKind, () => Promise<Part>> = {
  region: () => import("../weather/part.js"),
  contact: () => import("../contacts/part.js"),
  night: () => import("../log/part.js"),
  pacing: () => import("../pacing/part.js"),
  encounters: () => import("../encounters/part.js"),
  brief: () => import("../brief/part.js"),
};

export const faceOfKind = async (kind: PageKind): Promise<PageFace> => (await PARTS[kind]()).face;

export const recordOf = async (kind: PageKind, id: string): Promise<RecordType<unknown>> =>
  (await PARTS[kind]()).records.find((record) => record.id === id)!;
