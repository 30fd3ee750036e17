import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { merge } from "../shared/changes.js";
import { keepInDelta } from "../shared/delta.js";
import { mayWrite } from "../shared/permissions.js";
import { randomID, SCHEMA, siblingsIn, sourcesAlong } from "../shared/schema.js";
import { withTemplate } from "../shared/template.js";

/** The world's documents, kept on disk. There are no locks and no transactions, as in Foundry. */
export class World {
  constructor(file, makeNew, template) {
    Object.assign(this, { file, template });
    const empty = Object.values(SCHEMA).flatMap(({ collection }) => (collection ? [[collection, []]] : []));
    this.data = {
      ...Object.fromEntries(empty),
      ...(existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : makeNew()),
    };
    this.save();
  }

  save() {
    mkdirSync(dirname(this.file), { recursive: true });
    writeFileSync(`${this.file}.new`, JSON.stringify(this.data));
    renameSync(`${this.file}.new`, this.file);
  }

  /** Plain sources, for anybody. Evidence: `common/abstract/{_types,socket}.d.mts`. */
  get({ type, operation: { query } }) {
    const matches = (source) => Object.entries(query).every(([key, value]) => source[key] === value);
    return siblingsIn(this.data, undefined, type).filter(matches);
  }

  /** `entries` are new documents, changes with an `_id`, or ids. Returns what every client is to apply. */
  write(userId, { action, type, parentUuid, entries, options }) {
    const user = this.data.users.find(({ _id }) => _id === userId);
    const parents = sourcesAlong(this.data, parentUuid);
    const siblings = siblingsIn(this.data, parents.at(-1), type);
    const indexOf = (id) => siblings.findIndex(({ _id }) => _id === id);

    const checked = entries.map((entry) => {
      const source =
        action === "create"
          ? { ...withTemplate(this.template, type, entry), _id: (options.keepId && entry._id) || randomID() }
          : siblings[indexOf(entry._id ?? entry)];
      if (!source) throw new Error(`${type} "${entry._id ?? entry}" does not exist!`);
      // "Behaves like the default is `false`", says `common/abstract/backend.d.mts` in the v14 types.
      if (action === "create" && type === "JournalEntry" && !options.keepEmbeddedIds)
        source.pages = source.pages.map((page) => ({ ...page, _id: randomID() }));
      if (
        !mayWrite(this.data, user, action, [...parents, { type, source }], action === "delete" ? {} : entry)
      ) {
        throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${source._id}]`);
      }
      if (action === "create" && indexOf(source._id) >= 0)
        throw new Error(`The _id [${source._id}] already exists`);
      return source;
    });
    checked.forEach((source, i) => {
      if (action === "create") siblings.push(source);
      if (action === "update") merge(source, entries[i]);
      if (action === "delete") siblings.splice(indexOf(source._id), 1);
    });
    const write = {
      action,
      type,
      parentUuid,
      options,
      userId,
      entries: action === "create" ? checked : entries,
    };
    keepInDelta(this.data, parents, write);
    this.save();
    return write;
  }
}
