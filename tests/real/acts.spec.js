import { join } from "node:path";
import { playActs, playFifthEdition, playPackPony, withHelpers } from "../e2e/systems/acts.js";
import { expect, test, withRules } from "./support.js";

test.use({ otherModule: join(import.meta.dirname, "../systems/basic-fantasy") });

test("a player's macro changes experience, goods, money and hit points, and undoes each", ({ table }) =>
  playActs(table));

test("a pony carries what a mule does, counted in coins", ({ table, system }) => {
  test.skip(!system.startsWith("ose"));
  return playPackPony(table);
});

test.describe("dnd5e", () => {
  test.skip(({ system }) => system !== "dnd5e");

  test("pays from a pouch, spends charges and resists damage", ({ table }) => playFifthEdition(table));

  test("a pack from the compendium arrives with its contents, and goes again", async ({ table }) => {
    const gm = await table.join("gm");
    await withHelpers(gm);
    const seen = await gm.macro(async ({ characters }) => {
      const [actor] = game.actors;
      const pack = game.packs.get("dnd5e.items");
      const { _id } = (await pack.getIndex()).find(({ name }) => name === "Explorer's Pack");
      const before = actor.items.size;
      const { item, undo } = await characters.giveItem(actor, await pack.getDocument(_id));
      const contents = item.system.contents.map(({ name }) => name);
      await undo();
      return { contents, left: actor.items.size - before };
    });
    expect(seen).toEqual({ contents: expect.arrayContaining(["Bedroll", "Torch"]), left: 0 });
  });

  test("the premade sorcerer throws with his own arm, and the warlock has her slots", async ({ table }) => {
    const seen = await withRules(await table.join("gm"), async (rules) => {
      const [morthos, sefris] = await Promise.all(
        ["MorthosLv0500000", "SefrisLv05000000"].map((id) =>
          game.packs.get("dnd5e.actors24").getDocument(id),
        ),
      );
      const { spear, thrownDamage } = rules.readCharacter("dnd5e", morthos).traits;
      const { abilities, attributes } = morthos.system;
      return {
        spear,
        dice: thrownDamage.amount.match(/d/g).length,
        arm: abilities.str.mod + attributes.prof,
        slots: [1, 2, 3].map((level) => rules.gameSystem("dnd5e").spells.slots(sefris, level)),
      };
    });
    expect(seen).toMatchObject({
      spear: { label: { text: "Spear" }, amount: seen.arm },
      dice: 1,
      slots: [0, 0, 2],
    });
  });

  test("effects and conditions give the kit the advantage that the system would roll", async ({ table }) => {
    const seen = await withRules(await table.join("gm"), async (rules) => {
      const [actor] = game.actors;
      const both = async () => {
        const [roll] = await actor.rollSkill({ skill: "acr" }, { configure: false }, { create: false });
        return [rules.readCharacter("dnd5e", actor).traits.agility.edges ?? [], roll.options.advantageMode];
      };
      const seen = [await both()];
      await actor.toggleStatusEffect("poisoned");
      seen.push(await both());
      await actor.update({ "system.skills.acr.roll.mode": 1 });
      seen.push(await both());
      await actor.toggleStatusEffect("poisoned");
      return [...seen, await both()];
    });
    expect(seen).toEqual([
      [[], 0],
      [["disadvantage"], -1],
      [["advantage", "disadvantage"], 0],
      [["advantage"], 1],
    ]);
  });
});
