// Enough of data models to check a sub-type's `system`. Evidence: `common/abstract/type-data.d.mts`, `common/data/fields.d.mts`.
import { isPlain } from "../../shared/changes.js";

class StringField {
  constructor({ initial } = {}) {
    this.initial = initial;
  }
  accepts = (value) => typeof value === "string";
}

class ObjectField {
  initial = {};
  accepts = isPlain;
}

export const fields = { StringField, ObjectField };

export class TypeDataModel {
  /** Foundry would silently drop a field that is not in the schema. */
  static cleanData(given) {
    const schema = this.defineSchema();
    for (const [key, value] of Object.entries(given)) {
      if (!schema[key]?.accepts(value))
        throw new Error(`${this.name} validation errors: ${key} does not fit the schema`);
    }
    return Object.fromEntries(
      Object.entries(schema).map(([key, { initial }]) => [key, given[key] ?? structuredClone(initial)]),
    );
  }
}
