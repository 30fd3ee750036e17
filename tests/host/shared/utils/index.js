// `foundry.utils`, as far as it needs no page. Evidence: `common/utils/helpers.d.mts`, `client/utils/helpers.d.mts`.
export { Collection } from "./collection.js";
export { Color } from "./color.js";
export * from "./objects.js";
export { equals as objectsEqual } from "./objects.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
export const randomID = (length = 16) =>
  Array.from({ length }, () => LETTERS[Math.floor(Math.random() * 62)]).join("");

export const isSubclass = (Class, Parent) =>
  typeof Class === "function" && (Class === Parent || Object.prototype.isPrototypeOf.call(Parent, Class));

export function getParentClasses(Class) {
  const Parent = Object.getPrototypeOf(Class);
  return Parent === Function.prototype ? [] : [Parent, ...getParentClasses(Parent)];
}

export function getDefiningClass(subject, key) {
  let holder = subject;
  while (holder && !Object.hasOwn(holder, key)) holder = Object.getPrototypeOf(holder);
  return typeof subject === "function" ? holder : holder?.constructor;
}

export function isNewerVersion(version, than) {
  if (than === null || than === undefined) return true;
  if (version === null || version === undefined) return false;
  const [ours, theirs] = [version, than].map((one) => String(one).split("."));
  const at = ours.findIndex((part, i) => part !== theirs[i]);
  if (at < 0) return false;
  return theirs[at] === undefined || ours[at].localeCompare(theirs[at], "en", { numeric: true }) > 0;
}

export function debounce(work, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => work.apply(this, args), delay);
  };
}

export function throttle(work, delay) {
  let latest;
  return function (...args) {
    if (!latest) setTimeout(() => work.apply(this, [latest, (latest = undefined)][0]), delay);
    latest = args;
  };
}

const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (sign) => ESCAPES[sign]);

export const getRoute = (path) => `/${path.replace(/^\/|\/$/g, "")}`;

/** The updates that put `source` before or after `target`. Here all the siblings are numbered anew. */
export function performIntegerSort(
  source,
  { target = null, siblings = [], sortKey = "sort", sortBefore } = {},
) {
  const order = [...siblings].sort((a, b) => a[sortKey] - b[sortKey]);
  const isBefore = sortBefore ?? (source[sortKey] ?? 0) > (target?.[sortKey] ?? 0);
  const at = order.indexOf(target);
  order.splice(at < 0 ? order.length : at + Number(!isBefore), 0, source);
  return order.map((one, i) => ({ target: one, update: { [sortKey]: (i + 1) * 100_000 } }));
}

/** Runs pieces of work one after another. */
export class Semaphore {
  #last = Promise.resolve();
  add(work, ...args) {
    const result = this.#last.then(() => work(...args));
    this.#last = result.catch(() => undefined);
    return result;
  }
}
