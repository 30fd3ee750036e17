/** The UUID of the document that was dragged here from Foundry's sidebar or from a sheet. */
export function droppedUuid(event: Event): string | undefined {
  const data: unknown = foundry.applications.ux.TextEditor.implementation.getDragEventData(
    event as DragEvent,
  );
  return typeof data === "object" && data && "uuid" in data && typeof data.uuid === "string"
    ? data.uuid
    : undefined;
}
