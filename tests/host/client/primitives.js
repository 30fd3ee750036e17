// What Foundry adds to the language's own classes. Evidence: `common/primitives/*.d.mts`.
import { equals } from "../shared/utils/index.js";

function extend(target, members) {
  for (const [key, value] of Object.entries(members))
    Object.defineProperty(target, key, { value, writable: true, configurable: true });
}

extend(Math, {
  clamp: (value, min, max) => Math.min(max, Math.max(value, min)),
  mix: (a, b, weight) => a * (1 - weight) + b * weight,
  toDegrees: (radians) => (radians * 180) / Math.PI,
  toRadians: (degrees) => (degrees * Math.PI) / 180,
});

extend(Number, {
  isNumeric: (value) =>
    !Array.isArray(value) && value !== null && value !== "" && !Number.isNaN(Number(value)),
  fromString: (text) =>
    typeof text === "string" && text ? Number(text.replace(/\s+/g, "")) : Number(text ?? NaN),
  between: (value, ...range) => value.between(...range),
});

extend(Number.prototype, {
  almostEqual(other, margin = 1e-8) {
    return Math.abs(this - other) < margin;
  },
  between(a, b, inclusive = true) {
    const [min, max] = [Math.min(a, b), Math.max(a, b)];
    return inclusive ? this >= min && this <= max : this > min && this < max;
  },
  ordinalString() {
    const place = new Intl.PluralRules("en", { type: "ordinal" }).select(this);
    return `${this}${{ one: "st", two: "nd", few: "rd" }[place] ?? "th"}`;
  },
  paddedString(digits) {
    return String(this).padStart(digits, "0");
  },
  signedString() {
    return `${this < 0 ? "" : "+"}${this}`;
  },
  toNearest(interval = 1, method = "round") {
    return Number((Math[method](Number((this / interval).toFixed(8))) * interval).toFixed(8));
  },
});

extend(String.prototype, {
  capitalize() {
    return this.charAt(0).toUpperCase() + this.slice(1);
  },
  compare(other) {
    return Number(this > other) - Number(this < other);
  },
  titleCase() {
    return this.toLowerCase().replace(/(^| )\S/g, (start) => start.toUpperCase());
  },
  slugify({ replacement = "-", strict = false, lowercase = true } = {}) {
    const plain = this.normalize("NFD").replace(/\p{M}/gu, "").trim();
    const slug = (lowercase ? plain.toLowerCase() : plain).replace(
      new RegExp(`[\\s${replacement}]+`, "g"),
      replacement,
    );
    return strict ? slug.replace(new RegExp(`[^a-zA-Z0-9${replacement}]`, "g"), "") : slug;
  },
});

extend(Array, { fromRange: (length, min = 0) => Array.from({ length }, (_, i) => i + min) });

extend(Array.prototype, {
  deepFlatten() {
    return this.flat(Infinity);
  },
  equals(other) {
    return equals(this, other);
  },
  filterJoin(separator) {
    return this.filter(Boolean).join(separator);
  },
  findSplice(test, replacement) {
    const at = this.findIndex(test);
    if (at < 0) return null;
    const [found] = this.splice(at, 1, ...(replacement === undefined ? [] : [replacement]));
    return replacement ?? found;
  },
  /** Those that fail come first. */
  partition(test) {
    const parts = [[], []];
    for (const one of this) parts[test(one) ? 1 : 0].push(one);
    return parts;
  },
});

const asArray = (name, wrap = (result) => result) =>
  function (...args) {
    return wrap([...this][name](...args));
  };
const toSet = (values) => new Set(values);

extend(Set.prototype, {
  ...Object.fromEntries(["every", "find", "reduce", "some"].map((name) => [name, asArray(name)])),
  filter: asArray("filter", toSet),
  map: asArray("map", toSet),
  toObject: asArray("slice"),
  first() {
    return this.values().next().value;
  },
  equals(other) {
    return equals(this, other);
  },
  intersects(other) {
    return this.some((one) => other.has(one));
  },
  isSubset(other) {
    return this.every((one) => other.has(one));
  },
});

if (!RegExp.escape) extend(RegExp, { escape: (text) => text.replace(/[-/\\^$*+?.()|[\]{}]/g, "\\$&") });
