// An unlinked token's actor is its base actor with the token's own differences, the delta, laid over it. Evidence:
// `common/documents/actor-delta.d.mts` and `common/abstract/embedded-collection-delta.d.mts`.
import { merge } from "./changes.js";
import { deepClone } from "./utils/objects.js";

const LISTS = { Item: "items", ActiveEffect: "effects" };

const baseOf = (world, token) => world.actors.find(({ _id }) => _id === token.actorId);

/** A new source for the token's actor, if it has one of its own. */
export function tokenActor(world, token) {
  const base = baseOf(world, token);
  if (!base || token.actorLink) return undefined;
  const { items, effects, ...fields } = token.delta ?? {};
  const source = merge(deepClone(base), { ...fields, _id: base._id });
  for (const [key, own = []] of Object.entries({ items, effects })) {
    const byId = new Map([...source[key], ...deepClone(own)].map((one) => [one._id, one]));
    source[key] = [...byId.values()].filter(({ _tombstone }) => !_tombstone);
  }
  return source;
}

/**
 * Notes in the delta a write that was made to a token's actor, or within it. `chain` leads to the write's parent.
 * A deleted key is deleted from the delta only, so what the base actor has there shows through.
 */
export function keepInDelta(world, chain, { type, entries }) {
  const at = chain.findIndex((link) => link.type === "Token");
  if (at < 0) return;
  const [{ source: token }, actor, item] = chain.slice(at);
  const delta = (token.delta ??= {});
  if (!actor) return void entries.forEach((changes) => merge(delta, changes));

  // An item that is changed at all is the token's own from then on.
  const key = LISTS[item?.type ?? type];
  const own = new Map(delta[key]?.map((one) => [one._id, one]));
  for (const _id of item ? [item.source._id] : entries.map((entry) => entry._id ?? entry)) {
    const isIt = (one) => one._id === _id;
    const now = actor.source[key].find(isIt);
    if (now || baseOf(world, token)[key].some(isIt))
      own.set(_id, deepClone(now) ?? { _id, _tombstone: true });
    else own.delete(_id);
  }
  delta[key] = [...own.values()];
}
