// Foundry gives `undefined` for what is not there. The practice table throws at the kit, so that it never passes for
// more than it is. A real game system is not on trial, and gets `undefined` or an inert stand-in.
import { session } from "./connection.js";

const HARMLESS = new Set(["then", "toJSON", "toHTML", "constructor", "nodeType"]);
const OWN_FILE = /:\d+\/(client|shared)\//;

/** The calls under way, innermost first, without those in this file. */
function callers() {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 40;
  const { stack } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return stack.split("\n").filter((line) => /:\d+:\d+/.test(line) && !line.includes("/client/strict.js"));
}

/** A test's macro counts as the kit's, unless it is there to drive a real system. */
const isKits = (line = "") =>
  /:\d+\/modules\//.test(line) || (!session.realSystem && line.includes("eval at evaluate"));

/** Whether it is the kit that has called into the practice table. */
export const byKit = () => isKits(callers().find((line) => !OWN_FILE.test(line)));

function refuse(what, depth = 0) {
  if (isKits(callers()[depth])) throw new Error(`The practice table does not model ${what}`);
}

/** For a getter that the kit may not read. */
export const refuseKit = (what) => refuse(what, 1);

/** A class, function or object that does nothing, for what a system only names. Every member of it is another. */
export function inert(name) {
  const members = {
    get(target, key, receiver) {
      if (key === Symbol.iterator) return function* () {};
      if (key === Symbol.toPrimitive) return () => "";
      if (typeof key === "symbol" || HARMLESS.has(key)) return Reflect.get(target, key, receiver);
      refuse(name);
      if (!(key in target))
        Object.defineProperty(target, key, { value: inert(`${name}.${key}`), writable: true });
      return Reflect.get(target, key, receiver);
    },
    apply: () => (refuse(name), inert(`${name}()`)),
    construct: (target, args, Class) => (refuse(name), Reflect.construct(target, args, Class)),
  };
  function Inert() {}
  Object.setPrototypeOf(Inert.prototype, new Proxy({}, members));
  return new Proxy(Inert, members);
}

const trap = (name, fill, applies = () => true) => ({
  get(target, key, receiver) {
    if (key in target || typeof key === "symbol" || HARMLESS.has(key) || !applies(receiver))
      return Reflect.get(target, key, receiver);
    refuse(`${name ?? receiver.constructor.name}.${key}`);
    return fill?.(`${name}.${key}`);
  },
});

const lenient = new WeakSet();

/** The object, and the plain objects within it, throw for a member that they lack. `fill` makes one for a system. */
export function strict(name, object, fill) {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
    if (value?.constructor === Object && !lenient.has(value))
      object[key] = strict(`${name}.${key}`, value, fill);
  }
  const proxy = new Proxy(object, trap(name, fill));
  lenient.add(proxy);
  return proxy;
}

/** For data and registries within a strict object, where a missing key is no mistake. */
export const open = (object) => (lenient.add(object), object);

/** The same for instances of a class and of its subclasses, or for those of them that `applies` picks. */
export function makeStrict(Class, applies) {
  const inherited = Object.create(Object.getPrototypeOf(Class.prototype));
  Object.setPrototypeOf(Class.prototype, new Proxy(inherited, trap(undefined, undefined, applies)));
}

export function onlyOptions(call, options, allowed) {
  const unknown = Object.keys(options).find((key) => !allowed.includes(key));
  if (unknown && byKit())
    throw new Error(`The practice table does not model the option "${unknown}" of ${call}.`);
}

/** Many tables are served over plain HTTP, where browsers withhold these. Loopback would have them. */
export function removeSecureContext() {
  for (const name of ["subtle", "randomUUID"]) delete Crypto.prototype[name];
  for (const name of ["locks", "clipboard", "storage", "serviceWorker"]) delete Navigator.prototype[name];
  delete window.showSaveFilePicker;
  delete window.showOpenFilePicker;
  Object.defineProperty(window, "isSecureContext", { value: false });
}
