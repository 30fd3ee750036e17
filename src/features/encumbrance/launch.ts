import { inventoryOf } from "../../foundry/characters/inventory.js";
import { requireOn } from "../../foundry/features.js";
import type { HudAction } from "../../foundry/registries.js";
import { openWindow } from "../../foundry/views/window.js";
import { t } from "../../foundry/words.js";
import { checked } from "../../rules/checked.js";
import { paceOf } from "../../rules/encumbrance/pace.js";
import { Refusal } from "../../rules/refusal.js";
import { loadView } from "./load-view.js";
import { loadOf, retreatGoods } from "./load.js";
import { parcel, send, setDown } from "./moving.js";
import { parcelSchema } from "./transfer.js";
import { maySee } from "./watch.js";

const icon = "fa-weight-hanging";

/** A macro that is run with no token selected has no actor to give. */
function requireActors(...given: unknown[]): void {
  if (!given.every((one) => one instanceof foundry.documents.Actor)) throw new Refusal("encumbrance.noActor");
}

export async function openLoad(actor: Actor.Implementation): Promise<void> {
  requireOn("encumbrance");
  requireActors(actor);
  if (!maySee(actor)) throw new Refusal("encumbrance.notYours");
  await openWindow(loadView(actor, "window"), {
    title: t("Load.title", { name: actor.name }),
    icon,
    width: 600,
    height: 680,
  });
}

export async function openParty(): Promise<void> {
  requireOn("encumbrance");
  const { partyView } = await import("./party-view.js");
  await openWindow(partyView("pace"), {
    title: t("Pace.title"),
    icon: "fa-people-carry-box",
    width: 920,
    height: 700,
  });
}

export function summaryOf(actor: Actor.Implementation) {
  requireActors(actor);
  const { total, counting, speed, band, bands, rules } = loadOf(actor);
  return { weight: total, unit: counting.unit, speed, band, bands, pace: paceOf(speed, rules.ruleset.scale) };
}

export function moveGoods(
  from: Actor.Implementation,
  to: Actor.Implementation,
  goods: Record<string, number>,
): Promise<void> {
  requireActors(from, to);
  const held = inventoryOf(from).goods;
  for (const [id, count] of Object.entries(checked(parcelSchema.entries.goods, goods))) {
    const good = held.find((one) => one.id === id);
    if (Number.isInteger(good?.quantity) && !Number.isInteger(count))
      throw new Refusal("encumbrance.notACount", { typed: count });
  }
  return send([parcel(from, to, new Map(Object.entries(goods)))]);
}

export function loadHudActions(actor: Actor.Implementation | null): HudAction[] {
  if (!actor || !maySee(actor)) return [];
  const retreat = {
    label: t("Load.retreat.drop"),
    icon: "fa-person-running",
    whyNot: retreatGoods(loadOf(actor)).size ? undefined : t("Load.retreat.none"),
    run: () => setDown(actor, retreatGoods(loadOf(actor))),
  };
  return [
    { label: t("Load.open"), icon, run: () => openLoad(actor) },
    ...(actor.isOwner ? [retreat] : []),
    { label: t("Pace.title"), icon: "fa-people-carry-box", run: openParty },
  ];
}
