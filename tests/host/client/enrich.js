// Document links, rolls and a game system's own enrichers. Like Foundry's, it takes HTML and escapes nothing.
// Evidence: `client/applications/ux/text-editor.d.mts`, and the selectors in dnd5e's `module/enrichers.mjs`.
import { fromUuidSync } from "./documents/document.js";
import { onlyOptions } from "./strict.js";
import { h } from "./ui/dom.js";

export const enrichers = [];

function contentLink([, written, label], { relativeTo }) {
  // `.id` is a sibling of the document that holds the text.
  const uuid = relativeTo && written.startsWith(".") ? relativeTo.uuid.replace(/\.\w+$/, written) : written;
  const name = label ?? fromUuidSync(uuid, { strict: false })?.name ?? uuid;
  return h("a", { class: "content-link", "data-link": "", "data-uuid": uuid }, name);
}

const deferredRoll = ([, formula, label]) =>
  h("a", { class: "inline-roll roll", "data-formula": formula }, label ?? formula);

const CORE = [
  { pattern: /@UUID\[([\w.-]+)(?:#[^\]]*)?\](?:{([^}]+)})?/g, enricher: contentLink },
  { pattern: /\[\[\/r(?:oll)? ([^\]"]+)\]\](?:{([^}]+)})?/g, enricher: deferredRoll },
];

function textNodesOf(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

/** Goes backwards through each text, so that the earlier matches keep their places. */
async function replaceMatches(root, { pattern, enricher }, options) {
  for (const node of textNodesOf(root))
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      const replacement = await enricher(match, options);
      if (!replacement) continue;
      const found = node.splitText(match.index);
      found.splitText(match[0].length);
      found.replaceWith(replacement);
    }
}

export async function enrichHTML(html, options = {}) {
  onlyOptions("enrichHTML", options, ["relativeTo"]);
  const root = h("div", { innerHTML: html ?? "" });
  if (!options.secrets)
    for (const secret of root.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
  for (const config of [...CORE, ...enrichers]) await replaceMatches(root, config, options);
  return root.innerHTML;
}

export function getDragEventData({ dataTransfer }) {
  try {
    return JSON.parse(dataTransfer.getData("text/plain"));
  } catch {
    return {};
  }
}

export class TextEditor {
  static get implementation() {
    return CONFIG.ux.TextEditor;
  }
  static enrichHTML = enrichHTML;
  static getDragEventData = getDragEventData;

  static createAnchor({ attrs = {}, dataset = {}, classes = [], name = "", icon } = {}) {
    const anchor = h(
      "a",
      { ...attrs, class: classes.join(" ") },
      icon && h("i", { class: icon, inert: "" }),
      name,
    );
    for (const [key, value] of Object.entries(dataset))
      if (value !== null && value !== undefined) anchor.dataset[key] = value;
    return anchor;
  }
}
