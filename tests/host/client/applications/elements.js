// Core's custom form elements, each as the plainest control that holds its value.
// Evidence: `client/applications/elements/*.d.mts`, and dnd5e's `module/applications/components/checkbox.mjs`.
import { session } from "../connection.js";
import { h } from "../ui/dom.js";
import { input } from "./fields.js";

class AdoptableHTMLElement extends HTMLElement {
  adoptedCallback() {}
}

class AbstractFormInputElement extends AdoptableHTMLElement {
  static formAssociated = true;
  static observedAttributes = ["disabled"];

  _internals = this.attachInternals();
  _primaryInput;
  _value;

  get form() {
    return this._internals.form;
  }
  get name() {
    return this.getAttribute("name");
  }
  set name(name) {
    this.setAttribute("name", name);
  }
  get value() {
    return this._getValue();
  }
  set value(value) {
    this._setValue(value);
    for (const type of ["input", "change"]) this.dispatchEvent(new Event(type, { bubbles: true }));
    this._refresh();
  }
  get disabled() {
    return this.matches(":disabled");
  }
  set disabled(disabled) {
    this.toggleAttribute("disabled", disabled);
  }
  get editable() {
    return !this.disabled && !this.hasAttribute("readonly");
  }

  connectedCallback() {
    this.replaceChildren(...this._buildElements());
    this._refresh();
    this._toggleDisabled(!this.editable);
    this._activateListeners();
  }
  formDisabledCallback(disabled) {
    if (this.isConnected) this._toggleDisabled(disabled);
  }
  attributeChangedCallback() {}
  disconnectedCallback() {}

  _getValue() {
    return this._value;
  }
  _setValue(value) {
    this._value = value;
  }
  _buildElements() {
    return [];
  }
  _refresh() {}
  _toggleDisabled() {}
  _activateListeners() {}
}

/** An element around one native control. `build` makes that control, and `read` takes the value from it. */
function around(tagName, build, read = ({ value }) => value) {
  class Wrapper extends AbstractFormInputElement {
    static tagName = tagName;

    static create({ value, min, max, step, ...config }) {
      const text = typeof value === "object" ? [...(value ?? [])].join(",") : value;
      return input(tagName, config, { value: text, min, max, step });
    }

    _buildElements() {
      this._primaryInput ??= build(this);
      this._primaryInput.onchange = (event) => {
        event.stopPropagation();
        this.value = read(this._primaryInput);
      };
      this._value ??= read(this._primaryInput);
      return [this._primaryInput];
    }
    _toggleDisabled(disabled) {
      if (this._primaryInput) this._primaryInput.disabled = disabled;
    }
  }
  customElements.define(tagName, Wrapper);
  return Wrapper;
}

const copied = (element, ...names) =>
  Object.fromEntries(names.map((name) => [name, element.getAttribute(name)]));
const text = (element) => h("input", { type: "text", ...copied(element, "value", "placeholder") });
const range = (element) => h("input", { type: "range", ...copied(element, "min", "max", "step", "value") });
const list = (element) => h("select", { multiple: "" }, [...element.children]);
const chosen = ({ selectedOptions }) => Array.from(selectedOptions, ({ value }) => value);
const split = ({ value }) => value.split(/\s*,\s*/).filter(Boolean);

/** Rich text is shown, and cannot be edited here. */
class HTMLProseMirrorElement extends AbstractFormInputElement {
  static tagName = "prose-mirror";

  static create({ value, enriched, ...config }) {
    return input("prose-mirror", config, { value, innerHTML: enriched ?? value ?? "" });
  }

  #content;

  _getValue() {
    return this.getAttribute("value") ?? "";
  }
  _buildElements() {
    this.classList.add("editor", "prosemirror", "inactive");
    return [(this.#content ??= h("div", { class: "editor-content" }, [...this.childNodes]))];
  }
}
customElements.define("prose-mirror", HTMLProseMirrorElement);

export const elements = {
  AbstractFormInputElement,
  AdoptableHTMLElement: session.generation >= 14 ? AdoptableHTMLElement : undefined,
  HTMLProseMirrorElement,
  HTMLColorPickerElement: around("color-picker", text),
  HTMLDocumentTagsElement: around("document-tags", text, split),
  HTMLFilePickerElement: around("file-picker", text),
  HTMLFormulaInputElement: session.generation >= 14 ? around("formula-input", text) : undefined,
  HTMLMultiCheckboxElement: around("multi-checkbox", list, chosen),
  HTMLMultiSelectElement: around("multi-select", list, chosen),
  HTMLRangePickerElement: around("range-picker", range, ({ valueAsNumber }) => valueAsNumber),
  HTMLStringTagsElement: around("string-tags", text, split),
};
