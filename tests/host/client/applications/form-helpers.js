// Core's Handlebars helpers for forms. Evidence: `client/applications/handlebars.d.mts`.
import { session } from "../connection.js";
import { i18n } from "../i18n.js";
import { h } from "../ui/dom.js";
import { createEditorInput, createNumberInput, createSelectInput, input } from "./fields.js";

const safe = (html) => new window.Handlebars.SafeString(html);
const markup = (elements) =>
  safe(
    Array.from(
      elements.length === undefined || elements.tagName ? [elements] : elements,
      (one) => one.outerHTML,
    ).join(""),
  );

/** `concat` gives a SafeString where a string is meant. */
const plain = (hash) =>
  Object.fromEntries(
    Object.entries(hash).map(([key, value]) => [
      key,
      value instanceof window.Handlebars.SafeString ? String(value) : value,
    ]),
  );

function selectOptions(choices, { hash: { selected, inverted, ...config } }) {
  const option = ([key, choice]) => {
    if (typeof choice === "object") return { value: key, ...choice };
    return inverted ? { value: choice, label: key } : { value: key, label: choice };
  };
  const options = Object.entries(choices ?? {}).map(option);
  return safe(createSelectInput({ ...plain({ ...config, value: selected }), options }).innerHTML);
}

function radioBoxes(name, choices, { hash: { checked, localize } }) {
  const box = ([value, label]) =>
    h(
      "label",
      { class: "checkbox" },
      h("input", { type: "radio", name, value, checked: String(checked) === value && "" }),
      ` ${localize ? i18n.localize(label) : label}`,
    );
  return markup(Object.entries(choices).map(box));
}

function formGroup(field, { hash }) {
  if (!field) return "";
  const { classes, label, hint, rootId, stacked, units, hidden, widget, ...forInput } = plain(hash);
  const given = Object.entries({
    label,
    hint,
    rootId,
    stacked,
    units,
    hidden,
    widget,
    localize: forInput.localize,
  });
  const group = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return markup(field.toFormGroup({ ...group, classes: classes ? classes.split(" ") : [] }, forInput));
}

/** Marks the options in its block that have this value. It is gone in v14. */
function select(value, { fn }) {
  const holder = h("select", { innerHTML: fn(this) });
  for (const option of holder.options) option.toggleAttribute("selected", option.value === String(value));
  return holder.innerHTML;
}

export const formHelpers = {
  selectOptions,
  radioBoxes,
  formGroup,
  formField: formGroup,
  formInput: (field, { hash }) => (field ? markup(field.toInput(plain(hash))) : ""),
  numberInput: (value, { hash }) => markup(createNumberInput({ ...plain(hash), classes: hash.class, value })),
  editor: (value, { hash }) => markup(createEditorInput({ name: hash.target, value })),
  rangePicker: ({ hash: { value, min, max, step, ...config } }) =>
    markup(input("range-picker", config, { value, min, max, step })),
  filePicker: () => "",
  ...(session.generation < 14 && { select }),
};
