// A write's way to the server and back. Evidence: `client/data/client-backend.d.mts`, `common/abstract/backend.d.mts`
// and `client/hooks.d.mts`.
import { withOperators, withSpecialKeys } from "../../shared/changes.js";
import { capitalised } from "../../shared/data/data-field.js";
import { keepInDelta } from "../../shared/delta.js";
import { requireKnownFields } from "../../shared/schema.js";
import * as utils from "../../shared/utils/index.js";
import { request, session } from "../connection.js";
import { Hooks } from "../hooks.js";
import { byKit, onlyOptions } from "../strict.js";
import { childOf, fromUuidSync, getDocumentClass, worldCollection } from "./registry.js";

const { deepClone, duplicate, expandObject, flattenObject, hasProperty, isEmpty } = utils;

const ancestry = (document) => (document ? [document, ...ancestry(document.parent)] : []);
export const chainTo = (document) =>
  ancestry(document)
    .map(({ documentName, _source }) => ({ type: documentName, source: _source }))
    .reverse();

function begin(action, { documentName }, { parent = null, pack = null, ...given }) {
  onlyOptions(`${action} ${documentName}`, given, ["keepId", "keepEmbeddedIds", "render", "noHook"]);
  if (pack) throw new Error(`You may not ${action} documents in the locked compendium "${pack}".`);
  return {
    action,
    parent,
    render: true,
    ...(action === "update" && { diff: true, recursive: true }),
    ...given,
  };
}

/** Only on the client that writes. The document and each listener may alter what is written, and `false` cancels. */
async function isAllowed(document, operation, ...data) {
  const step = `pre${capitalised(operation.action)}`;
  if ((await document[`_${step}`](...data, operation, game.user)) === false) return false;
  return (
    operation.noHook || Hooks.call(step + document.documentName, document, ...data, operation, game.user.id)
  );
}

/** Foundry reports data that do not fit, and goes on without that document. It does not throw. */
function unlessInvalid(work) {
  try {
    return work();
  } catch (error) {
    return void Hooks.onError("ClientDatabaseBackend", error, { notify: "error" });
  }
}

async function send(Class, documents, operation, entriesOf) {
  const before = `_pre${capitalised(operation.action)}Operation`;
  if (documents.length === 0 || (await Class[before](documents, operation, game.user)) === false) return [];
  const { action, parent, data, updates, ids, ...options } = operation;
  const write = {
    action,
    type: Class.documentName,
    parentUuid: parent?.uuid ?? null,
    entries: entriesOf(),
    options,
  };
  const { done, documents: written } = await request("modifyDocument", duplicate(write), applyWrite);
  await done;
  return written;
}

export async function create(Class, data, options) {
  const operation = { ...begin("create", Class, options), data };
  const isKits = byKit();
  const documents = [];
  for (const given of data) {
    const entry = expandObject(given.toObject?.() ?? given);
    if (isKits) Class._checkKitsData?.(entry);
    if (isKits) requireKnownFields(Class.documentName, entry, Class.schema);
    const source = { ...deepClone(entry), _id: (operation.keepId && entry._id) || null };
    if (Class.schema.has("_stats"))
      source._stats = {
        ...source._stats,
        coreVersion: game.version,
        systemId: game.system.id,
        systemVersion: game.system.version,
      };
    const document = unlessInvalid(() => new Class(source, { parent: operation.parent }));
    if (document && (await isAllowed(document, operation, entry))) documents.push(document);
  }
  return send(Class, documents, operation, () => documents.map((document) => document.toObject()));
}

/** Each generation has its own way to delete a key. The kit may not use the other's, nor one that is not modelled. */
function checkKitsChanges(document, changes) {
  requireKnownFields(document.documentName, changes, document.schema);
  const key = Object.keys(flattenObject(changes)).find((path) =>
    (session.generation < 14 ? /(^|\.)==/ : /(^|\.)[-=]=/).test(path),
  );
  if (key) throw new Error(`The key "${key}" is deprecated, or is not modelled.`);
}

/** Foundry would silently drop a value for which the system's data model has no field. */
function requireKept(document, changes, paths) {
  const next = unlessInvalid(() => document._withChanges(changes)) ?? changes;
  const lost = paths.find((path) => hasProperty(changes, path) && !hasProperty(next, path));
  if (lost) throw new Error(`${document.name ?? document.documentName} has no field "${lost}".`);
}

export async function update(Class, updates, options) {
  const operation = { ...begin("update", Class, options), updates: [] };
  const isKits = byKit();
  const documents = [];
  for (const given of updates) {
    const document = childOf(operation.parent, Class.documentName, given._id);
    if (!document) throw new Error(`${Class.documentName} "${given._id}" does not exist!`);
    const changes = expandObject(given);
    if (isKits) checkKitsChanges(document, changes);
    const values = Object.entries(flattenObject({ system: withSpecialKeys(changes).system }));
    const paths = values.flatMap(([path, value]) =>
      value === undefined || /[-=]=/.test(path) ? [] : [path],
    );

    // A migration needs to know the type, and sees only what is being changed.
    const lendsType = Class.hasTypeData && !("type" in changes);
    Class.migrateDataSafe(Object.assign(changes, lendsType && { type: document.type }));
    if (lendsType) delete changes.type;
    if (!(await isAllowed(document, operation, changes))) continue;

    if (isKits && paths.length) requireKept(document, changes, paths);
    const changed = unlessInvalid(() =>
      document.updateSource(changes, { dryRun: true, recursive: operation.recursive }),
    );
    if (!changed || (operation.diff && isEmpty(changed))) continue;
    documents.push(document);
    operation.updates.push({ ...asWritten(document, changed), _id: document.id });
  }
  return send(Class, documents, operation, () => operation.updates);
}

/** A list of embedded documents travels whole, and must not be merged by id where it arrives. */
const asWritten = ({ collections }, changed) =>
  Object.fromEntries(
    Object.entries(changed).map(([key, value]) => [key in collections ? `==${key}` : key, value]),
  );

export async function remove(Class, ids, options) {
  const operation = begin("delete", Class, options);
  const { parent, deleteAll } = operation;
  const documents = [];
  for (const id of deleteAll ? collectionIn(parent, Class.documentName).keys() : ids) {
    const document = childOf(parent, Class.documentName, id);
    if (!document) throw new Error(`${Class.documentName} "${id}" does not exist!`);
    if (await isAllowed(document, operation)) documents.push(document);
  }
  operation.ids = documents.map(({ id }) => id);
  return send(Class, documents, operation, () => operation.ids);
}

const collectionIn = (parent, type) => (parent ? parent.getEmbeddedCollection(type) : worldCollection(type));

function reporting(work) {
  try {
    return work();
  } catch (error) {
    return console.error(error);
  }
}

function store(action, type, parent, entry) {
  if (action === "create") {
    const document = getDocumentClass(type).fromSource(deepClone(entry), { parent, isHeld: true });
    collectionIn(parent, type).set(document.id, document);
    if (!parent) document._safePrepareData();
    return document;
  }
  const document = childOf(parent, type, entry._id ?? entry);
  if (action === "delete") collectionIn(parent, type).delete(entry);
  else
    document._commit(document._withChanges(entry, { fallback: true }), {
      isHeld: parent?.documentName === "Actor",
    });
  return document;
}

/** Applies what the server has written, then tells the documents, the hooks and open sheets. */
export function applyWrite({ action, type, parentUuid, entries, options: sent, userId }) {
  const parent = parentUuid && fromUuidSync(parentUuid);
  if (parentUuid && !parent) return { documents: [] };
  // A client that missed a document's creation cannot apply what follows.
  if (action !== "create") entries = entries.filter((entry) => childOf(parent, type, entry._id ?? entry));
  const step = capitalised(action);
  const options = { ...sent, action, parent };
  const Class = getDocumentClass(type);
  const ancestors = ancestry(parent);
  const data = action === "update" && session.generation >= 14 ? entries.map(withOperators) : entries;
  const tellAncestors = (when, ...details) => {
    // A token hears of its actor's changes in another way.
    for (const ancestor of type === "Actor" ? [] : ancestors)
      reporting(() =>
        ancestor[`_${when}${step}DescendantDocuments`](
          parent,
          Class.collectionName,
          ...details,
          options,
          userId,
        ),
      );
  };

  tellAncestors("pre", data);
  const documents = entries.map((entry) => store(action, type, parent, entry));
  keepInDelta(session.world, chainTo(parent), { type, entries });
  const actor = ancestors.find(({ documentName }) => documentName === "Actor");
  (actor ?? parent)?.reset();
  for (const changed of type === "Actor" && action === "update" ? documents : [actor])
    changed?._updateDependentTokens();

  documents.forEach((document, i) => {
    reporting(() => document[`_on${step}`](...(action === "delete" ? [] : [data[i]]), options, userId));
    Hooks.callAll(`${action}${type}`, document, ...(action === "update" ? [data[i]] : []), options, userId);
    if (action === "delete")
      for (const app of Object.values(document.apps)) void app.close({ submit: false });
  });
  tellAncestors("on", documents, data);
  for (const document of options.render === false
    ? []
    : [...(action === "update" ? documents : []), ...ancestors])
    document.render(false, { renderContext: `${action}${type}`, renderData: data });

  const key = { create: "data", update: "updates", delete: "ids" }[action];
  const done = Class[`_on${step}Operation`](documents, { ...options, [key]: data }, game.users.get(userId));
  return { documents, done };
}
