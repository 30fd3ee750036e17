/** A Map whose iterator gives values, not entries. Evidence: `common/utils/collection.d.mts`. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  get(key, { strict = false } = {}) {
    if (strict && !this.has(key)) throw new Error(`The key ${key} does not exist in the collection.`);
    return super.get(key);
  }
  getName(name) {
    return this.find((entry) => entry.name === name);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  find(test) {
    return this.contents.find(test);
  }
  forEach(work) {
    this.contents.forEach(work);
  }
  map(change) {
    return this.contents.map(change);
  }
  reduce(step, initial) {
    return this.contents.reduce(step, initial);
  }
  some(test) {
    return this.contents.some(test);
  }
  every(test) {
    return this.contents.every(test);
  }
  toJSON() {
    return this.map((entry) => entry.toJSON?.() ?? entry);
  }
}
