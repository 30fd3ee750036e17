// A window's frame and its place on the screen. Evidence: `Window` and `Position` in
// `client/applications/api/application.d.mts`, and the selectors in dnd5e's `application-v2-mixin.mjs`.
import { i18n } from "../i18n.js";
import { draggable, h } from "../ui/dom.js";

export const RENDER_STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };

let topmost = 100;
export let activeWindow = null;

/** Puts a window in front of all others. */
export function raise(application, element) {
  activeWindow = application;
  element.style.zIndex = ++topmost;
}

/** Gives the element its size, and returns the nearest position at which all of it is on the screen. */
export function fitOnScreen(element, position) {
  for (const side of ["width", "height"])
    element.style[side] = typeof position[side] === "number" ? `${position[side]}px` : "";
  const within = (wanted, room) => Math.max(0, Math.min(room, wanted ?? room / 2));
  return {
    ...position,
    left: within(position.left, innerWidth - element.offsetWidth),
    top: within(position.top, innerHeight - element.offsetHeight),
  };
}

export const place = ({ style }, { left, top }) =>
  Object.assign(style, { left: `${left}px`, top: `${top}px` });

export const moveBy = (header, application) =>
  draggable(
    header,
    () => application.position,
    (position) => application.setPosition(position),
  );

const headerButton = (action, glyph, label) =>
  h("button", {
    type: "button",
    class: `header-control icon fa-solid fa-${glyph}`,
    "data-action": action,
    "aria-label": label,
  });

/** Only its `action` is called, as `onClick` is not typed in v13. */
export const controlEntry = ({ action, icon, label }) =>
  h(
    "li",
    {},
    h(
      "button",
      { type: "button", "data-action": action },
      h("i", { class: icon, "aria-hidden": "true" }),
      i18n.localize(label),
    ),
  );

/** Fills an ApplicationV2's outer element, and returns the parts of its window. */
export function drawFrame(application, element) {
  const { contentTag, contentClasses, resizable } = application.options.window;
  const icon = h("i", { class: "window-icon" });
  const title = h("h1", { class: "window-title" });
  const controls = headerButton("toggleControls", "ellipsis-vertical", "Toggle Controls");
  const close = headerButton("close", "xmark", "Close");
  const header = h("header", { class: "window-header" }, icon, title, controls, close);
  const controlsDropdown = h("menu", { class: "controls-dropdown", hidden: "" });
  const content = h(contentTag, { class: ["window-content", ...contentClasses].join(" ") });
  controlsDropdown.onclick = () => (controlsDropdown.hidden = true);
  element.append(header, controlsDropdown, content);
  element.classList.toggle("resizable", resizable);
  element.toggleAttribute("open", element.tagName === "DIALOG");
  element.addEventListener("pointerdown", () => application.bringToFront());
  moveBy(header, application);
  return { header, icon, title, controls, close, controlsDropdown, content };
}
