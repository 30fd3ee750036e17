import type { Edge, RollRequest, SheetEdges } from "./test.js";

/** The edge that was asked for, together with the sheet's. Advantage and disadvantage cancel, however many there are. */
export function withSheetEdges(
  asked: Edge,
  onSheet: SheetEdges = [],
): Pick<RollRequest, "bySheet"> & { edge: Edge } {
  const [first] = onSheet;
  if (!first) return { edge: asked };
  const isOpposed = [asked, ...onSheet].some((edge) => edge !== "none" && edge !== first);
  return isOpposed ? { edge: "none", bySheet: "cancelled" } : { edge: first, bySheet: first };
}
