// The treasure audit, from what the characters really carry.
import type * as v from "valibot";
import { playersOf } from "../../../foundry/actors.js";
import { inventoryOf } from "../../../foundry/characters/inventory.js";
import type { Page } from "../../../foundry/pages/types.js";
import { party } from "../../../foundry/party.js";
import { profileOf } from "../../../foundry/rolls/skill-tests.js";
import type { Interaction, View } from "../../../foundry/views/view.js";
import { counting, formatted, listed, signed, t } from "../../../foundry/words.js";
import { audit, readNorms } from "../../../rules/campaign/pacing.js";
import { without } from "../../../rules/keyed.js";
import { mean, sum } from "../../../rules/numbers.js";
import { fitted, typedNumber } from "../../../rules/typed.js";
import { allContacts } from "../contacts/records.js";
import { plans } from "./records.js";

/** Mounts and porters are in the party, but take no share. */
function characters() {
  const played = party().filter((actor) => game.users.some(({ character }) => character?.id === actor.id));
  return played.length
    ? played
    : party().filter((actor) => playersOf(actor).length || profileOf(actor).level);
}

export function auditOf(page: Page) {
  const { norms, levels, values } = plans.get(page);
  const contacts = allContacts().filter(({ recruit }) => recruit > 0);
  const network = sum(contacts.map(({ worth }) => worth));
  const actors = characters();
  const members = actors.map((actor) => {
    const magic = inventoryOf(actor).goods.filter(({ magical }) => magical);
    const carried = Math.round(sum(magic.map(({ value, quantity }) => value * quantity)));
    const sheetLevel = profileOf(actor).level;
    const level = levels[actor.id] ?? Math.max(1, Math.round(sheetLevel ?? 1));
    return {
      actor,
      magic,
      carried,
      sheetLevel,
      level,
      value: (values[actor.id] ?? carried) + network / actors.length,
    };
  });
  const partyLevel = Math.max(1, Math.round(mean(members.map(({ level }) => level))));
  return { members, partyLevel, contacts: contacts.length, network, ...audit(members, norms) };
}

export function treasureContext(page: Page) {
  const { norms, levels, values } = plans.get(page);
  const { members, leads, ahead, adjustment, contacts, network } = auditOf(page);
  return {
    members: members.map(({ actor: { id, name }, magic, carried, sheetLevel, level }, i) => ({
      id,
      name,
      items: listed(
        magic.map((item) => (item.value ? item.name : t("Pacing.unpriced", { name: item.name }))),
      ),
      level: levels[id] ?? "",
      sheetLevel: sheetLevel ?? t("Pacing.noLevel"),
      value: values[id] ?? "",
      carried,
      norm: formatted(norms[Math.min(level, norms.length) - 1]!),
      lead: signed(leads[i]!),
    })),
    network: contacts > 0 && counting("Pacing.network", contacts, { worth: formatted(network) }),
    verdict: t(adjustment ? "Pacing.ahead" : "Pacing.notAhead", { ahead: formatted(ahead, 1), adjustment }),
    norms: norms.map((value, i) => ({
      row: "norm",
      key: i,
      action: "setNorm",
      label: t("Pacing.level", { level: i + 1 }),
      value,
    })),
  };
}

export function treasureActions(page: Page): View["actions"] {
  const change = ({ data }: Interaction, changes: Partial<v.InferOutput<typeof plans.record.schema>>) =>
    plans.change(page, fitted(plans.record.schema, { ...plans.get(page), ...changes }, data.label ?? ""));
  /** An empty field goes back to the sheet. */
  const override = (key: "levels" | "values") => (on: Interaction) => {
    const { actor = "", label = "" } = on.data;
    const others = without(plans.get(page)[key], actor);
    return change(on, {
      [key]: on.value.trim() ? { ...others, [actor]: typedNumber(on.value, label) } : others,
    });
  };
  return {
    setLevel: override("levels"),
    setValue: override("values"),
    setNorm: (on) =>
      change(on, {
        norms: plans.get(page).norms.with(Number(on.data.key), typedNumber(on.value, on.data.label ?? "")),
      }),
    pasteNorms: (on) => change(on, { norms: readNorms(on.field("norms")) }),
  };
}
