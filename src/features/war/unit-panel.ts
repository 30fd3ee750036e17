// The unit that is picked on the map or in the list: how it stands and, for the GM, every number that it has.
import type { Page } from "../../foundry/pages/types.js";
import { t } from "../../foundry/words.js";
import { isOnField, MORALE, survivorsOf, type Unit } from "../../rules/war/battle.js";
import { canMerge } from "../../rules/war/muster.js";
import { choicesOf, fieldsOf, readNumber, type FieldSpec } from "./fields.js";
import { conditionOf } from "./map.js";
import { ordersOf } from "./orders.js";
import { colourOf, localOf, makeChange, sightOf, type Actions, type Sight } from "./sight.js";
import { tokenAt } from "./tokens.js";

const PARTNERS_OFFERED = 20;

type Choices = NonNullable<FieldSpec["choices"]>;
export const NOBODY = (): Choices => [["", t("War.none")]];

function editorOf({ battle, field, units }: Sight, unit: Unit) {
  const tokens = new Set([...(canvas.scene?.tokens ?? []), tokenAt(unit.token) ?? []].flat());
  const players: Choices = game.users.contents.flatMap(({ id, name, isGM }) => (isGM ? [] : [[id, name]]));
  const survivors = survivorsOf(battle, unit);
  const partners = battle.units
    .filter((other) => canMerge(unit, other))
    .sort((a, b) => field.gap(unit, a) - field.gap(unit, b));
  return {
    fields: fieldsOf(`unit-${unit.id}`, "edit", { ...unit, survivors }, [
      "name",
      "start",
      "survivors",
      { name: "morale", choices: MORALE.map((state, i) => [i, t(`War.state.${state}`)]) },
      { name: "player", choices: [...NOBODY(), ...players] },
      ...["leadership", "tactics", "initiative", "action", "front", "bonus", "reason"],
      { name: "cover", choices: [0, 1, 2].map((cover) => [cover, t(`War.cover.${cover}`)]) },
      {
        name: "token",
        choices: [...NOBODY(), ...[...tokens].map(({ uuid, name }): [string, string] => [uuid, name])],
      },
      ...["x", "y", "facing", "high", "hidden"],
    ]),
    half: Math.floor(survivors / 2),
    partners: choicesOf(
      partners.slice(0, PARTNERS_OFFERED).map(({ id }) => [id, units.get(id)!.name]),
      undefined,
    ),
  };
}

export function unitPanel(sight: Sight) {
  const { battle, field, units, viewer, local } = sight;
  const seen = units.get(local.unit ?? 0);
  if (!seen) return undefined;
  const unit = field.unit(seen.id)!;
  return {
    id: seen.id,
    name: seen.name,
    side: battle.sides[seen.side]!.name,
    colour: colourOf(battle, seen.side),
    condition: conditionOf(seen),
    orders: viewer.isGM &&
      isOnField(unit) &&
      battle.status !== "ended" && { ...ordersOf(sight, unit), condition: undefined },
    editor: viewer.isGM && editorOf(sight, unit),
  };
}

export function unitActions(page: Page): Actions {
  const local = localOf(page);
  return {
    pick: ({ data }) => (local.unit = local.unit === Number(data.id) ? undefined : Number(data.id)),
    locate() {
      const { x = 0, y = 0 } = sightOf(page).units.get(local.unit ?? 0) ?? {};
      Object.assign(local, { centre: { x, y }, tab: "field" });
    },
    split: ({ data, field }) =>
      makeChange(page, {
        kind: "split",
        unit: Number(data.id),
        soldiers: readNumber(field(`split-${data.id}`), t("War.unit.splitOff")),
      }),
    merge: ({ data, field }) =>
      makeChange(page, { kind: "merge", unit: Number(data.id), other: Number(field(`merge-${data.id}`)) }),
  };
}
