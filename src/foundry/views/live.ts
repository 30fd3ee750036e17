/** The views now on a page. It stands apart so that start-up need not load the code that draws them. */
export const liveViews = new Set<{ key: string; redraw(): void }>();

export function redrawViews(): void {
  for (const view of liveViews) view.redraw();
}

export function redrawView(key: string): void {
  for (const view of liveViews) if (view.key === key) view.redraw();
}
