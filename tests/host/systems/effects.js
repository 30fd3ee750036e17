// Active Effects, as far as sample actors need them: "add" (2) and "override" (5) on an actor's `system`.
// Evidence: foundryvtt/dnd5e, module/documents/active-effect.mjs and the effects in its packs.

const effectsOf = (document) => ("effects" in document ? [...document.effects] : []);

/** The actor's own and those that its items pass on, if they are in force (`appliedEffects` in the types). */
export function appliedEffects(actor) {
  const fromItems = [...actor.items]
    .filter((item) => item.system.equipped !== false)
    .flatMap((item) => effectsOf(item).filter((effect) => effect.transfer));
  return [...effectsOf(actor), ...fromItems].filter(
    (effect) => !effect.disabled && effect.type !== "enchantment",
  );
}

export function applyEffects(actor) {
  const changes = appliedEffects(actor).flatMap((effect) => effect.system?.changes ?? effect.changes);

  for (const { key, type, mode = { add: 2, override: 5 }[type], value } of changes) {
    if (!key.startsWith("system.")) continue;
    const path = key.split(".");
    const last = path.pop();
    const parent = path.reduce((object, step) => object?.[step], actor);
    if (!parent || Number.isNaN(Number(value))) continue;
    if (mode === 2) parent[last] = Number(parent[last] ?? 0) + Number(value);
    if (mode === 5) parent[last] = Number(value);
  }
}
