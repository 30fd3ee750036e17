// Only `npm run dev` builds this in. Foundry swaps styles and strings itself, but does not redraw our views.
import { MODULE_ID, template } from "../module.js";
import { redrawViews } from "./live.js";
import { replaceTemplate } from "./templates.js";

Hooks.on("hotReload", ({ packageId, path, content }) => {
  if (packageId !== MODULE_ID) return;
  const name = /templates\/(.+)\.hbs$/.exec(path.replaceAll("\\", "/"))?.[1];
  if (name) replaceTemplate(template(name), content);
  // Foundry takes in the new strings after this hook.
  window.setTimeout(() => redrawViews());
});
