// Putting modifiers on actors and taking them off, with their Active Effects and hit points.
import { ECHO_FLAG } from "../../../foundry/characters.js";
import { isOn } from "../../../foundry/features.js";
import { hitPointsOf } from "../../../foundry/hit-points.js";
import { isV14, MODULE_ID } from "../../../foundry/module.js";
import { attempt } from "../../../foundry/notices.js";
import { encode } from "../../../foundry/storage/record.js";
import { flagPath, flagShelf, updatePaths } from "../../../foundry/storage/shelves.js";
import { labelText } from "../../../foundry/words.js";
import { isInForce, isOptional, type Modifier } from "../../../rules/dice/modifiers.js";
import { effectKeys } from "../../../systems/effects.js";
import { adapterFor } from "../../../systems/index.js";
import { numberAt, valueAt } from "../../../systems/paths.js";
import { heldBy, modifiersRecord, type Held } from "../eager.js";
import { without } from "../records.js";

type Changes = Record<string, unknown>;

/** The mode of a change that adds, in v13. */
const ADD = 2;

/** These change what the sheet is, and not a roll, so the kit reads them from the sheet. */
const OF_THE_SHEET = ["hp", "strength"];

function effectFor({ id, label, amount, tags }: Modifier, keys: string[]) {
  const value = /^-/.test(String(amount)) ? String(amount) : `+${amount}`;
  return {
    _id: id,
    name: labelText(label),
    img: `icons/svg/${value.startsWith("-") ? "downgrade" : "upgrade"}.svg`,
    flags: { [MODULE_ID]: { [ECHO_FLAG]: !tags.some((tag) => OF_THE_SHEET.includes(tag)) } },
    ...(isV14()
      ? { system: { changes: keys.map((key) => ({ key, value, type: "add", phase: "initial" })) } }
      : { changes: keys.map((key) => ({ key, value, mode: ADD })) }),
  };
}

/** Makes the kit's Active Effects on an actor those of its modifiers, and none while the feature is off. */
async function syncEffects(actor: Actor.Implementation): Promise<void> {
  const source = actor.toObject();
  const wanted = Object.values(isOn("table") ? heldBy(actor) : {}).flatMap((held) => {
    const keys = isOptional(held) ? [] : effectKeys(game.system.id, source, held);
    return keys.length ? [effectFor(held, keys)] : [];
  });
  const ours = actor.effects.contents.filter((effect) => valueAt(effect, flagPath(ECHO_FLAG)) !== undefined);
  const stale = ours.flatMap(({ id }) => (id && !wanted.some(({ _id }) => _id === id) ? [id] : []));
  const missing = wanted.filter(({ _id }) => !actor.effects.has(_id));
  if (stale.length) await actor.deleteEmbeddedDocuments("ActiveEffect", stale);
  // The types have only v13's form.
  if (missing.length)
    await actor.createEmbeddedDocuments("ActiveEffect", missing as never[], { keepId: true });
}

/** Old-school and hand-made sheets have a maximum that is typed in. An effect on it would be saved back as typed. */
function typedHitPoints(actor: Actor.Implementation) {
  const paths = hitPointsOf(actor);
  const max = paths && (paths.max ?? paths.value.replace(/\.value$/, ".max"));
  const isTyped = (adapterFor(game.system.id)?.family ?? "oldSchool") === "oldSchool";
  return isTyped && max && max !== paths.value && numberAt(actor, max)
    ? { value: paths.value, max }
    : undefined;
}

function raising(actor: Actor.Implementation, by: number, heals: boolean): Changes {
  const paths = typedHitPoints(actor);
  if (!paths) return {};
  const max = numberAt(actor, paths.max)! + by;
  return { [paths.max]: max, [paths.value]: Math.min(max, numberAt(actor, paths.value)! + (heals ? by : 0)) };
}

const holding = (data: Record<string, Held>): Changes => ({
  [flagPath(modifiersRecord.id)]: encode(modifiersRecord, { data }),
});

/** `also` goes in the same write. Giving one twice changes nothing. */
export async function giveModifier(actor: Actor.Implementation, modifier: Modifier, also: Changes = {}) {
  const held = heldBy(actor);
  if (modifier.id in held) return;
  const points = modifier.tags.includes("hp") ? Number(modifier.amount) : 0;
  const raised = points !== 0 && typedHitPoints(actor) !== undefined;
  await updatePaths(actor, {
    ...also,
    ...holding({ ...held, [modifier.id]: { ...modifier, ...(raised && { raised }) } }),
    ...(raised && raising(actor, points, points > 0)),
  });
  await syncEffects(actor);
  const value = points > 0 && actor.effects.has(modifier.id) && hitPointsOf(actor)?.value;
  if (value) await updatePaths(actor, { [value]: numberAt(actor, value)! + points });
}

export async function takeModifier(
  actor: Actor.Implementation,
  id: string,
  also: Changes = {},
): Promise<void> {
  const held = heldBy(actor);
  const { raised, amount } = held[id] ?? {};
  await updatePaths(actor, {
    ...also,
    ...holding(without(held, id)),
    ...(raised && raising(actor, -Number(amount), false)),
  });
  await syncEffects(actor);
}

/** Every actor that has had a modifier. An unlinked token's actor is its own. */
export const holders = (): Actor.Implementation[] =>
  [
    ...game.actors.contents,
    ...game.scenes.contents.flatMap(({ tokens }) =>
      tokens.contents.flatMap((token) => (!token.actorLink && token.actor ? [token.actor] : [])),
    ),
  ].filter((actor) => flagShelf(actor, modifiersRecord.id).read());

async function tidy(actor: Actor.Implementation): Promise<void> {
  for (const held of Object.values(heldBy(actor)))
    if (!isInForce(held, game.time.worldTime)) await takeModifier(actor, held.id);
  await syncEffects(actor);
}

let tidying: Promise<unknown> = Promise.resolve();

/** Takes off what has run out. One pass at a time, since a clock can tick faster than documents are written. */
export function tidyAll(): Promise<unknown> {
  return (tidying = tidying.then(async () => {
    for (const actor of holders()) await attempt(() => tidy(actor));
  }));
}
