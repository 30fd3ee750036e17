// What every stand-in sheet shows. The figures are the game system's own, for comparing with the kit's.
import { OWN_FIGURES } from "../../systems/encumbrance.js";
import { h, iconButton } from "../ui/dom.js";

export const sheetHeader = (actor) =>
  h(
    "header",
    { class: "sheet-header" },
    h("img", { src: actor.img, alt: "" }),
    h("input", { type: "text", name: "name", value: actor.name, "aria-label": "Name" }),
  );

function itemRow(item) {
  const { quantity } = item.system;
  const drag = ({ dataTransfer }) =>
    dataTransfer.setData("text/plain", JSON.stringify({ type: "Item", uuid: item.uuid }));
  return h(
    "li",
    { class: "item", draggable: "true", ondragstart: drag, "data-item-id": item.id },
    h("span", {}, item.name),
    quantity !== undefined && h("span", {}, `× ${quantity.value ?? quantity}`),
    item.isOwner && iconButton("trash", `Delete ${item.name}`, () => item.delete()),
  );
}

export function summary(actor) {
  const { load, speed } = OWN_FIGURES[game.system.id]?.(actor) ?? {};
  return [
    h("p", {}, `A plain stand-in for the ${game.system.title} sheet, with its tabs' markup.`),
    load !== undefined && h("p", {}, "Carried: ", h("output", { class: "own-load" }, String(load))),
    speed !== undefined && h("p", {}, "Speed: ", h("output", { class: "own-speed" }, String(speed))),
  ].filter(Boolean);
}

/** Only the first hundred, so that the benchmark measures the module. */
export const itemList = (actor) => [
  h("ul", { class: "items" }, actor.items.contents.slice(0, 100).map(itemRow)),
];

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** A class with this name, since hooks are named after classes. */
export const named = (name, Class) => Object.defineProperty(Class, "name", { value: name });
