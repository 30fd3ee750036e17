// Who may write what. Evidence: each document's `permissions` metadata in foundry-vtt-types, and for messages
// Miskatonic-Investigative-Society/CoC7-FoundryVTT issue 1514.

export const LEVELS = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
export const isGM = (user) => user.role >= 3;

/** A user's level for the last of a chain of sources. Pages have their own, tokens their actor's, the rest their parent's. */
export function levelOf(world, user, chain) {
  if (isGM(user)) return LEVELS.OWNER;
  const { type, source } = chain.at(-1);
  if (type === "User") return source._id === user._id ? LEVELS.OWNER : LEVELS.NONE;
  if (type === "ChatMessage") return source.author === user._id ? LEVELS.OWNER : LEVELS.NONE;
  const isActors = type === "Token" || type === "Combatant";
  const holder = isActors ? world.actors.find(({ _id }) => _id === source.actorId) : source;
  const own = holder?.ownership?.[user._id] ?? holder?.ownership?.default ?? LEVELS.NONE;
  const inherits = chain.length > 1 && !isActors && (type !== "JournalEntryPage" || own === LEVELS.INHERIT);
  return inherits ? levelOf(world, user, chain.slice(0, -1)) : own;
}

export function mayWrite(world, user, action, chain, data) {
  if (isGM(user)) return true;
  const { type } = chain.at(-1);
  if (action === "update" && ["ownership", "role", "author"].some((field) => field in data)) return false;
  if (action === "create" && type === "ChatMessage") return data.author === user._id;
  // A setting whose scope is "user" is that user's own (`common/documents/setting.d.mts`).
  if (type === "Setting") return chain.at(-1).source.user === user._id;
  // A player ends their turn by moving the encounter on (`common/documents/combat.d.mts`).
  if (action === "update" && type === "Combat")
    return Object.keys(data).every((key) => ["_id", "round", "turn"].includes(key));
  // A plain player may create neither world documents nor tokens, and delete only messages.
  if (action !== "update" && type !== "ChatMessage") {
    return chain.length > 1 && type !== "Token" && levelOf(world, user, chain.slice(0, -1)) === LEVELS.OWNER;
  }
  return levelOf(world, user, chain) === LEVELS.OWNER;
}
