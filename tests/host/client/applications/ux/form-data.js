// Evidence: `client/applications/ux/form-data-extended.d.mts`.

const CASTS = {
  Number: (value) => (value === "" ? null : Number(value)),
  Boolean: (value) => value === true || value === "true",
  JSON: (value) => JSON.parse(value),
};

function valueOf(field) {
  if (field.type === "select-multiple") return Array.from(field.selectedOptions, ({ value }) => value);
  const isTick = field.type === "checkbox";
  if (isTick && !field.hasAttribute("value")) return field.checked;
  const dtype = field.dataset.dtype ?? (["number", "range"].includes(field.type) ? "Number" : "String");
  if (isTick && dtype === "Boolean") return field.checked;
  if (isTick && !field.checked) return null;
  const value = typeof field.value === "string" ? field.value.trim() : field.value;
  return dtype in CASTS ? CASTS[dtype](value) : value;
}

export class FormDataExtended extends FormData {
  /** Typed values by their dotted names. Fields that share a name give an array, except radio buttons. */
  object = {};

  constructor(form, { disabled = false, readonly = true } = {}) {
    super();
    const counts = (field) =>
      field.name &&
      !field.matches("button, fieldset") &&
      (disabled || !field.matches(":disabled")) &&
      (readonly || !field.readOnly);
    for (const [name, fields] of Map.groupBy([...form.elements].filter(counts), ({ name }) => name)) {
      const picked = fields.find(({ checked }) => checked);
      if (fields[0].type === "radio") this.set(name, picked ? valueOf(picked) : null);
      else this.set(name, fields.length > 1 ? fields.map(valueOf) : valueOf(fields[0]));
    }
  }

  set(name, value) {
    this.object[name] = value;
    super.set(name, Array.isArray(value) ? JSON.stringify(value) : value);
  }
}
