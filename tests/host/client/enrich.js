// Document links and deferred rolls, as Foundry marks them up. Like Foundry's, it takes HTML and escapes nothing.
// Evidence: `client/applications/ux/text-editor.d.mts`, and the selectors in dnd5e's `module/enrichers.mjs`.
import { fromUuidSync } from "./documents/document.js";
import { onlyOptions } from "./strict.js";

export async function enrichHTML(html, options = {}) {
  onlyOptions("enrichHTML", options, ["relativeTo"]);
  return html
    .replace(/@UUID\[([\w.-]+)\](?:{([^}]+)})?/g, (_, written, label) => {
      // `.id` is a sibling of the document that holds the text.
      const uuid =
        options.relativeTo && written.startsWith(".")
          ? options.relativeTo.uuid.replace(/\.\w+$/, written)
          : written;
      const name = label ?? window.Handlebars.escapeExpression(fromUuidSync(uuid)?.name ?? uuid);
      return `<a class="content-link" data-link data-uuid="${uuid}">${name}</a>`;
    })
    .replace(
      /\[\[\/r(?:oll)? ([^\]"]+)\]\](?:{([^}]+)})?/g,
      (_, formula, label) => `<a class="inline-roll roll" data-formula="${formula}">${label ?? formula}</a>`,
    );
}
