/** An element, from its attributes and children. `on…` and `innerHTML` are set as properties. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (/^(on|innerHTML)/.test(name)) element[name] = value;
    else if (value !== null && value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const icon = (name) => h("i", { class: `fa-solid fa-${name}`, "aria-hidden": "true" });

const reporting = (work) => async (event) => {
  try {
    await work(event);
  } catch (error) {
    ui.notifications.error(foundry.utils.escapeHTML(error.message));
  }
};

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick: reporting(onclick), ...attributes }, label);

export const iconButton = (name, label, onclick) =>
  button(icon(name), onclick, { class: "icon", "aria-label": label, title: label });

/** Calls `move` with each new `{ left, top }` of a drag, and `drop` with the last. */
export function draggable(handle, startAt, move, drop = () => {}) {
  handle.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || down.target.closest(".header-control")) return;
    const { left, top } = startAt();
    const listening = new AbortController();
    let at;
    const onMove = ({ clientX, clientY }) =>
      move((at = { left: left + clientX - down.clientX, top: top + clientY - down.clientY }));
    addEventListener("pointermove", onMove, listening);
    addEventListener("pointerup", () => (listening.abort(), at && drop(at)), listening);
  });
}
