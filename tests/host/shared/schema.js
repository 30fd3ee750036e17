// Each kind of document: where it is kept, and its fields with their defaults. A field that is not here is refused,
// where Foundry would drop it silently. Evidence: `common/documents/*.d.mts` in foundry-vtt-types.
import { tokenActor } from "./delta.js";

const owned = { ownership: { default: 0 }, folder: null, sort: 0 };

export const SCHEMA = {
  User: { collection: "users", fields: { name: "", role: 1, character: null, color: "#888888" } },
  Setting: { collection: "settings", fields: { key: "", value: "" } },
  Actor: {
    collection: "actors",
    embedded: { Item: "items", ActiveEffect: "effects" },
    fields: {
      name: "",
      type: "",
      img: "icons/svg/mystery-man.svg",
      system: {},
      prototypeToken: { name: "", actorLink: false },
      ...owned,
    },
  },
  Item: {
    collection: "items",
    embedded: { ActiveEffect: "effects" },
    fields: { name: "", type: "", img: "icons/svg/item-bag.svg", system: {}, ...owned },
  },
  ActiveEffect: {
    fields: {
      name: "",
      type: "base",
      img: null,
      system: {},
      changes: [],
      disabled: false,
      duration: {},
      origin: null,
      transfer: true,
      statuses: [],
      description: "",
    },
  },
  ChatMessage: {
    collection: "messages",
    fields: {
      type: "base",
      style: 0,
      author: null,
      timestamp: 0,
      content: "",
      flavor: "",
      speaker: {},
      whisper: [],
      blind: false,
    },
  },
  Scene: {
    collection: "scenes",
    embedded: { Token: "tokens", Wall: "walls" },
    fields: {
      name: "",
      active: false,
      width: 1400,
      height: 1000,
      grid: { type: 1, size: 100, distance: 5, units: "ft" },
      weather: "",
      ...owned,
    },
  },
  Token: {
    fields: {
      name: "",
      actorId: null,
      actorLink: false,
      delta: null,
      x: 0,
      y: 0,
      width: 1,
      height: 1,
      hidden: false,
      disposition: -1,
      texture: { src: "icons/svg/mystery-man.svg" },
    },
  },
  Combat: {
    collection: "combats",
    embedded: { Combatant: "combatants" },
    fields: { type: "base", scene: null, active: false, round: 0, turn: null, sort: 0 },
  },
  Combatant: {
    fields: {
      type: "base",
      name: "",
      actorId: null,
      tokenId: null,
      sceneId: null,
      initiative: null,
      hidden: false,
      defeated: false,
    },
  },
  Wall: { fields: { c: [0, 0, 0, 0], door: 0 } },
  RollTable: {
    collection: "tables",
    embedded: { TableResult: "results" },
    fields: { name: "", description: "", formula: "", replacement: true, ...owned },
  },
  TableResult: {
    fields: { type: "text", name: "", description: "", weight: 1, range: [], drawn: false },
  },
  JournalEntry: {
    collection: "journal",
    embedded: { JournalEntryPage: "pages" },
    fields: { name: "", categories: [], ...owned },
  },
  JournalEntryPage: {
    fields: {
      name: "",
      type: "text",
      system: {},
      title: { show: true, level: 1 },
      text: { content: "", format: 1 },
      ownership: { default: -1 },
      sort: 0,
    },
  },
  Macro: {
    collection: "macros",
    fields: { name: "", type: "chat", author: null, scope: "global", img: null, command: "", ...owned },
  },
};

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
export const randomID = (length = 16) =>
  Array.from({ length }, () => LETTERS[Math.floor(Math.random() * 62)]).join("");

export function requireKnownFields(type, data) {
  const { fields, embedded = {} } = SCHEMA[type];
  const known = ["_id", "_stats", "flags", ...Object.keys(fields), ...Object.values(embedded)];
  const unknown = Object.keys(data).find((key) => !known.includes(key));
  if (unknown) throw new Error(`The practice table's ${type} has no field "${unknown}".`);
  if ("name" in data && "name" in fields && !["Token", "Combatant"].includes(type) && !data.name?.trim())
    throw new Error(`${type} validation errors: name may not be blank`);
}

/** A complete source from what was given. Embedded documents keep their ids. */
export function newSource(type, data, keepId = true) {
  requireKnownFields(type, data);
  const { fields, embedded = {} } = SCHEMA[type];
  const source = { flags: {}, ...structuredClone(fields) };
  for (const [key, value] of Object.entries(data)) {
    if (value !== undefined)
      source[key] = source[key]?.constructor === Object ? { ...source[key], ...value } : value;
  }
  for (const [childType, key] of Object.entries(embedded))
    source[key] = (data[key] ?? []).map((child) => newSource(childType, child));
  source._id = (keepId && data._id) || randomID();
  if (!/^[A-Za-z0-9]{16}$/.test(source._id))
    throw new Error(`${type} validation errors: _id must be 16 letters and digits`);
  return source;
}

/** The list that holds documents of a type: in the world, or in a parent. A token's actor is made anew each time. */
export function siblingsIn(world, { source: parent = world, type: parentType } = {}, type) {
  if (parentType === "Token" && type === "Actor") return [tokenActor(world, parent) ?? []].flat();
  const list = parent[parentType ? SCHEMA[parentType].embedded?.[type] : SCHEMA[type]?.collection];
  if (!list) throw new Error(`A ${type} cannot be kept in ${parentType ?? "the world"}.`);
  return list;
}

/** Every source on the way to a UUID, outermost first. */
export function sourcesAlong(world, uuid) {
  const parts = uuid ? uuid.split(".") : [];
  const chain = [];
  for (let i = 0; i < parts.length; i += 2) {
    const parent = chain.at(-1);
    const source = siblingsIn(world, parent, parts[i]).find(({ _id }) => _id === parts[i + 1]);
    if (!source) throw new Error(`${parts[i]} "${parts[i + 1]}" does not exist!`);
    chain.push({ type: parts[i], source });
  }
  return chain;
}
