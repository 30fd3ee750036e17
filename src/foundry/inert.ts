/**
 * HTML in which Foundry finds nothing to enrich. In a message or a page it would roll `[[1d6]]`, and turn
 * `@UUID[…]` into that document's name. It reads one text node at a time, so each bracket gets one of its own.
 */
export const inert = (html: string): string =>
  html.replace(/<[^>]*>|\[/g, (found) => (found === "[" ? "<span>[</span>" : found));
