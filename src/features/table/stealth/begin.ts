// Asking to sneak, and a sneak's state in the token's menu.
import { actorOrToken } from "../../../foundry/actors.js";
import { cardIds, readCard } from "../../../foundry/cards/store.js";
import { currentNight } from "../../../foundry/nights.js";
import { party } from "../../../foundry/party.js";
import { ask, whyNoReferee } from "../../../foundry/referee/ask.js";
import type { HudAction } from "../../../foundry/registries.js";
import { withSkill } from "../../../foundry/rolls/skill-tests.js";
import { targetedTokens } from "../../../foundry/tokens.js";
import { listed, t } from "../../../foundry/words.js";
import { prospectOf } from "../../../rules/table/thieves.js";
import { options } from "../options.js";
import { buildOf, subjectAt, subjectFor, type Cast, type Subject } from "../subject.js";
import { chanceText } from "../thieves/checks.js";
import { beginStealth, endSneak } from "./actions.js";
import { stateOf, stealthCard, type Sneak, type StealthCard } from "./record.js";
import { skillFor, taskFor } from "./rolls.js";

export async function beginSneak(subjects: Subject[], still: boolean, after?: string): Promise<void> {
  const uuids = subjects.map(({ uuid }) => uuid);
  const targets = game.user.isGM ? targetedTokens().map(({ uuid }) => uuid) : [];
  const observers = targets.filter((uuid) => !uuids.includes(uuid));
  // Each sheet that lacks the skill asks for it in turn.
  const send = (index: number): Promise<unknown> =>
    subjects[index] && options().stealth === "d20"
      ? withSkill(subjects[index].actor, skillFor(still), () => send(index + 1))
      : ask(beginStealth, { uuids, still, observers, after });
  await send(0);
}

/** For those of a card's sneaks who are this user's and are still at it. */
export const checkAgain = (id: string, { sneaks, still }: StealthCard): Promise<void> =>
  beginSneak(
    sneaks
      .filter(({ uuid, ended }) => !ended && actorOrToken(uuid))
      .map(({ uuid }) => subjectAt(uuid))
      .filter(({ actor }) => actor.isOwner),
    still,
    id,
  );

/** A sneak lasts until it is ended, or the game night is. */
function currentSneak({ uuid }: Actor.Implementation) {
  for (const id of cardIds(stealthCard)) {
    const card = readCard(stealthCard, id);
    if (card.night !== currentNight()) return undefined;
    const sneak = card.sneaks.find(({ actor }) => actor === uuid);
    if (sneak) return sneak.ended || card.status === "refused" ? undefined : { id, card, sneak };
  }
  return undefined;
}

/** For the GM alone. */
export const noticers = ({ looks }: Sneak): string =>
  listed(looks.flatMap(({ name, noticed }) => (noticed ? [name] : [])));

/** `already` is whether a sneak under way is still, whose own button is the new check. */
function startActions({ subject, selected }: Cast, already: boolean | undefined): HudAction[] {
  const start = (still: boolean) => {
    const task = taskFor(still);
    const action = {
      icon: still ? "fa-user-ninja" : "fa-shoe-prints",
      run: () => beginSneak(selected, still),
    };
    if (options().stealth === "d20")
      return { ...action, label: t(still ? "Table.hud.hide" : "Table.hud.sneak") };
    const prospect = prospectOf(task, buildOf(subject.actor));
    const title = t(`Table.term.${task}`);
    if (selected.length > 1) return { ...action, label: title };
    if ("whyNot" in prospect)
      return { ...action, label: title, whyNot: t(`Table.thieves.${prospect.whyNot}`) };
    return { ...action, label: t("Table.roll.withChance", { title, chance: chanceText(prospect) }) };
  };
  const all = {
    label: t("Table.hud.partySneaks"),
    icon: "fa-users",
    run: () => beginSneak(party().map(subjectFor), false),
  };
  return [
    ...[false, true].filter((still) => still !== already).map(start),
    ...(game.user.isGM && subject.actor.hasPlayerOwner ? [all] : []),
  ];
}

function stateActions({ id, card, sneak }: NonNullable<ReturnType<typeof currentSneak>>): HudAction[] {
  const names = game.user.isGM && !sneak.exposed ? noticers(sneak) : "";
  const known = t(`Table.stealth.state.${stateOf(card, sneak)}`);
  const state = names ? t("Table.stealth.butNoticed", { state: known, names }) : known;
  return [
    { label: t("Table.hud.newCheck", { state }), icon: "fa-rotate", run: () => checkAgain(id, card) },
    {
      label: t("Table.hud.stopSneaking"),
      icon: "fa-person-walking",
      run: () => ask(endSneak, { card: id, sneak: sneak.id, with: {} }),
    },
  ];
}

export function sneakingActions(cast: Cast): HudAction[] {
  const current = currentSneak(cast.subject.actor);
  const actions = [...(current ? stateActions(current) : []), ...startActions(cast, current?.card.still)];
  return actions.map((action) => ({ ...action, whyNot: action.whyNot ?? whyNoReferee() }));
}
