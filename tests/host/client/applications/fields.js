// Evidence: `client/applications/forms/fields.d.mts`.
import { i18n } from "../i18n.js";
import { h } from "../ui/dom.js";

const worded = (text, { localize }) => (localize && text ? i18n.localize(String(text)) : text);

export function setInputAttributes(input, config) {
  for (const flag of ["required", "disabled", "readonly", "autofocus"])
    if (config[flag]) input.setAttribute(flag, "");
  for (const key of ["id", "placeholder"]) if (config[key]) input.setAttribute(key, config[key]);
  if (config.classes) input.className = config.classes;
  Object.assign(input.dataset, config.dataset);
  for (const [key, value] of Object.entries(config.aria ?? {})) input.setAttribute(`aria-${key}`, value);
}

/** Values are attributes, since templates take an input's `outerHTML`. */
export function input(tag, config, attributes, ...children) {
  const element = h(tag, { name: config.name, ...attributes }, children);
  setInputAttributes(element, config);
  return element;
}

export const createTextInput = (config) =>
  input("input", config, { type: "text", value: config.value ?? "" });

export const createTextareaInput = (config) => input("textarea", config, { rows: config.rows }, config.value);

export const createCheckboxInput = (config) =>
  input("input", config, { type: "checkbox", checked: config.value ? "" : null });

export function createNumberInput({ value, min, max, step, ...config }) {
  const given = (number) => (Number.isFinite(number) ? number : null);
  const limits = { min: given(min), max: given(max), step: given(step) ?? "any" };
  return input("input", config, { type: "number", value: value ?? "", ...limits });
}

/** Rich text is shown, and cannot be edited here. */
export const createEditorInput = ({ name, value }) =>
  h(
    "div",
    { class: "editor" },
    h("div", { class: "editor-content", "data-edit": name, innerHTML: value ?? "" }),
  );

export function prepareSelectOptionGroups(config) {
  const { options, value, blank, sort, valueAttr = "value", labelAttr = "label" } = config;
  const values = typeof value === "object" ? [...(value ?? [])] : [value];
  const chosen = values.filter((one) => one !== undefined).map(String);
  const groups = new Map(["", ...(config.groups ?? [])].map((group) => [group, []]));
  for (const { group = "", ...option } of options) {
    const value = String(option[valueAttr] ?? option.value ?? "");
    const label = String(worded(option[labelAttr] ?? option.label ?? value, config));
    if (!groups.has(group ?? "")) groups.set(group, []);
    groups
      .get(group ?? "")
      .push({ ...option, value, label, selected: option.selected || chosen.includes(value) });
  }
  if (sort) for (const list of groups.values()) list.sort((a, b) => a.label.localeCompare(b.label));
  if (typeof blank === "string" && !groups.get("").some(({ value }) => value === ""))
    groups.get("").unshift({ value: "", label: worded(blank, config) });
  return [...groups]
    .filter(([, options]) => options.length)
    .map(([group, options]) => ({ group: worded(group, config), options }));
}

function optionElements(config) {
  const option = ({ value, label, selected, disabled, rule }) => [
    (label || !rule) &&
      h("option", { value, selected: selected ? "" : null, disabled: disabled ? "" : null }, label),
    rule && h("hr"),
  ];
  return prepareSelectOptionGroups(config).map(({ group, options }) =>
    group ? h("optgroup", { label: group }, options.map(option)) : options.map(option),
  );
}

export const createSelectInput = (config) => input("select", config, {}, optionElements(config));

export const createMultiSelectInput = (config) =>
  input(config.type === "checkboxes" ? "multi-checkbox" : "multi-select", config, {}, optionElements(config));

export function createFormGroup(config) {
  const { label, hint, units, rootId, classes = [], stacked, hidden } = config;
  const inputs = config.input instanceof Element ? [config.input] : [...config.input];
  for (const element of rootId ? inputs : []) element.id ||= `${rootId}-${element.getAttribute("name")}`;
  return h(
    "div",
    {
      class: ["form-group", ...(stacked ? ["stacked"] : []), ...classes].join(" "),
      hidden: hidden ? "" : null,
    },
    h(
      "label",
      { for: inputs[0]?.id || null },
      worded(label, config),
      units && h("span", { class: "units" }, ` (${i18n.localize(units)})`),
    ),
    h("div", { class: "form-fields" }, inputs),
    hint && h("p", { class: "hint" }, worded(hint, config)),
  );
}

export const createFontAwesomeIcon = (glyph, { style = "solid", fixedWidth, classes = [] } = {}) =>
  h("i", {
    class: [
      `fa-${style}`,
      `fa-${glyph.replace(/^fa-/, "")}`,
      ...(fixedWidth ? ["fa-fw"] : []),
      ...classes,
    ].join(" "),
    inert: "",
  });
