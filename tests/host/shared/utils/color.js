/** A colour is a number that prints as CSS. Evidence: `common/utils/color.d.mts`. */
export class Color extends Number {
  static from(value) {
    if (value === null || value === undefined) return new this(NaN);
    if (Array.isArray(value)) return this.fromRGB(value);
    return typeof value === "string" ? this.fromString(value) : new this(value);
  }
  static fromString(text) {
    return new this(parseInt(text.replace("#", ""), 16));
  }
  static fromRGB(channels) {
    return new this(channels.reduce((value, channel) => value * 256 + Math.floor(channel * 255), 0));
  }

  get valid() {
    return Number.isInteger(this.valueOf()) && this >= 0 && this <= 0xffffff;
  }
  get css() {
    return this.valid ? `#${this.valueOf().toString(16).padStart(6, "0")}` : "";
  }
  get rgb() {
    return [16, 8, 0].map((shift) => ((this >> shift) & 255) / 255);
  }
  toRGBA(alpha) {
    return `rgba(${[...this.rgb.map((channel) => channel * 255), alpha].join(", ")})`;
  }
  toString() {
    return this.css;
  }
  toJSON() {
    return this.css;
  }
}
