// Foundry gives `undefined` for what is not there. The practice table throws, so that it never passes for more than it is.

const HARMLESS = new Set(["then", "toJSON", "toHTML", "constructor", "nodeType"]);

const trap = (name) => ({
  get(target, key, receiver) {
    if (key in target || typeof key === "symbol" || HARMLESS.has(key))
      return Reflect.get(target, key, receiver);
    throw new Error(`The practice table does not model ${name ?? receiver.constructor.name}.${key}`);
  },
});

/** The object, and the plain objects within it, throw for a member that they lack. */
export function strict(name, object) {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
    if (value?.constructor === Object && !lenient.has(value)) object[key] = strict(`${name}.${key}`, value);
  }
  const proxy = new Proxy(object, trap(name));
  lenient.add(proxy);
  return proxy;
}

const lenient = new WeakSet();

/** For data and registries within a strict object, where a missing key is no mistake. */
export const open = (object) => (lenient.add(object), object);

/** The same for instances of a class and of its subclasses. */
export const makeStrict = (Class) => Object.setPrototypeOf(Class.prototype, new Proxy({}, trap()));

export function onlyOptions(call, options, allowed) {
  const unknown = Object.keys(options).find((key) => !allowed.includes(key));
  if (unknown) throw new Error(`The practice table does not model the option "${unknown}" of ${call}.`);
}

/** Many tables are served over plain HTTP, where browsers withhold these. Loopback would have them. */
export function removeSecureContext() {
  for (const name of ["subtle", "randomUUID"]) delete Crypto.prototype[name];
  for (const name of ["locks", "clipboard", "storage", "serviceWorker"]) delete Navigator.prototype[name];
  delete window.showSaveFilePicker;
  delete window.showOpenFilePicker;
  Object.defineProperty(window, "isSecureContext", { value: false });
}
