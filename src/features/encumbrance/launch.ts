import { requireOn } from "../../foundry/features.js";
import type { HudAction } from "../../foundry/registries.js";
import { openWindow } from "../../foundry/views/window.js";
import { t } from "../../foundry/words.js";
import { paceOf } from "../../rules/encumbrance/pace.js";
import { Refusal } from "../../rules/refusal.js";
import { loadView } from "./load-view.js";
import { loadOf, retreatGoods } from "./load.js";
import { setDown } from "./moving.js";
import { maySee } from "./watch.js";

const icon = "fa-weight-hanging";

export async function openLoad(actor: Actor.Implementation): Promise<void> {
  requireOn("encumbrance");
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
  const { total, counting, speed, band, bands, rules } = loadOf(actor);
  return { weight: total, unit: counting.unit, speed, band, bands, pace: paceOf(speed, rules.ruleset.scale) };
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
