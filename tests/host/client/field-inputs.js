// How a field draws itself in a form. Evidence: `toInput` and `toFormGroup` in `common/data/fields.d.mts`.
import { BooleanField, DataField, HTMLField, NumberField, SetField } from "../shared/data/fields.js";

function optionsOf(choices, { labelAttr = "label" }) {
  const offered = typeof choices === "function" ? choices() : choices;
  const entries = Array.isArray(offered) ? offered.map((one) => [one, one]) : Object.entries(offered);
  return entries.map(([value, one]) => ({
    value,
    label: String(one?.[labelAttr] ?? one),
    group: one?.group,
  }));
}

Object.assign(DataField.prototype, {
  toInput(config = {}) {
    const given = { name: this.fieldPath, ...config };
    return config.input ? config.input(this, given) : this._toInput(given);
  },

  _toInput(config) {
    const make = foundry.applications.fields;
    const choices = config.choices ?? this.choices ?? this.element?.choices;
    config.value ??= this.getInitialValue({});
    if (choices) config.options ??= optionsOf(choices, config);
    if (this instanceof SetField && config.options)
      return make.createMultiSelectInput({ ...config, value: [...config.value] });
    if (config.options) {
      const mayBeBlank = !this.required || this.blank || this.nullable;
      return make.createSelectInput({ ...(mayBeBlank && { blank: "" }), ...config });
    }
    if (this instanceof BooleanField) return make.createCheckboxInput(config);
    if (this instanceof HTMLField) return make.createTextareaInput(config);
    if (!(this instanceof NumberField)) return make.createTextInput(config);
    const { min, max, step = this.integer ? 1 : undefined } = this;
    return make.createNumberInput({ min, max, step, ...config });
  },

  toFormGroup(group = {}, input = {}) {
    const label = group.label ?? (this.label || this.fieldPath);
    const whole = {
      ...group,
      label,
      hint: group.hint ?? this.hint,
      input: group.input ?? this.toInput(input),
    };
    return foundry.applications.fields.createFormGroup(whole);
  },
});
