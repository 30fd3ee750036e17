import fc from "fast-check";
import { expect, test } from "vitest";
import { readMultiattack } from "../../src/systems/dnd5e/multiattack.js";

const weapon = (name, damage, ...uses) => ({
  name,
  strikes: uses.map((use) => ({ name: name[0], use, bonus: 5, parts: [{ damage, kinds: [] }] })),
  isUsual: true,
  hurts: true,
});
const SHEET = [
  weapon("Maw (Beast Form Only)", "2d8", "melee"),
  weapon("Hoof", "1d6", "melee"),
  weapon("Axe", "1d10", "melee"),
  weapon("Knife", "1d4", "melee", "thrown"),
  weapon("Barbed Quill", "1d8", "shot"),
  { ...weapon("Hoof Attack", "0"), hurts: false },
  { ...weapon("Howl", "0"), hurts: false },
  weapon("Crush", "0"),
];

/** Each routine by its weapons' initials. */
function read(text) {
  const { routines, isSure } = readMultiattack(text, SHEET);
  return routines.map((strikes) => strikes.map(({ name }) => name).join("")).join(" ") + (isSure ? "" : "?");
}

test.each([
  ["The beast makes three attacks: one with its maw and two with its hooves.", "MHH"],
  ["It makes one Maw attack, two Hoof attacks, and one Axe attack", "MHHA"],
  ["She makes 2 Axe attacks.", "AA"],
  ["He attacks twice with his axes.", "AA"],
  ["It attacks three times with its knives.", "KKK KKK"],
  ["The Two-Headed Beast makes two Hoof attacks.", "HH"],
  ["It makes two melee attacks or three ranged attacks.", "MM BBB"],
  ["It makes two attacks.", "MM BB"],
  ["It makes two attacks, using Axe or Barbed Quill in any combination.", "AA BB"],
  ["It makes two attacks, using Axe and Barbed Quill in any combination.", "AA BB"],
  ["It makes two Hoof or Axe attacks.", "AA"],
  ["It makes two attacks: one with its maw and one with its hooves or axe.", "MA"],
  ["It makes two attacks: one with its maw and one with its axe or two with its quills.", "MA BB"],
  [
    "It makes either two melee attacks — one with its maw and one with its knife — or three ranged attacks.",
    "MK BBB",
  ],
  ["It makes two Axe attacks or uses Barbed Quill twice.", "AA BB"],
  ["It makes two Axe attacks. Alternatively, it can use Barbed Quill twice.", "AA BB"],
  ["It makes two attacks, only one of which can be with its maw.", "MA BB"],
  ["It makes three melee attacks, each one with a different weapon.", "MAH"],
  ["It can use its Howl. It then makes two Hoof attacks.", "HH"],
  ["It makes two Hoof attacks and uses Howl if available.", "HH"],
  ["It makes two Hoof attacks. It can replace one attack with a Maw attack.", "HH"],
  ["It makes two Hoof attacks, and it can replace one with a Maw attack.", "HH"],
  ["It can use its Howl. It then makes two Axe attacks or three Quill attacks.", "AA BBB"],
  ["It makes two Hoof attacks.It can replace one attack with a use of Howl.", "HH"],
  [
    "It makes two melee attacks: one with its maw and one with its axe. It can use Barbed Quill in place of any melee attack.",
    "MA BB",
  ],
  ["In beast form, it makes two maw attacks. In humanoid form, it makes three axe attacks.", "MM AAA"],
])("%s", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  ["It makes two Axe attacks. If it has a knife drawn, it can also make a knife attack.", "AAK K?"],
  ["It makes two Hoof attacks, or it makes three Hoof attacks if it is enraged.", "HH?"],
  ["While mounted, it makes three Axe attacks.", "AAA?"],
  ["It makes two Axe attacks. On horseback, it makes three Hoof attacks.", "AA HHH?"],
  ["It makes 1d4 Hoof attacks.", "HH?"],
  ["It makes one Maw attack and uses Crush.", "M?"],
  ["It makes four attacks: one with its maw and two with its hooves.", "MHH?"],
  ["It makes two attacks with its maw and hooves.", "MM?"],
  ["It makes one Maw attack and two Barbed Quill attacks.", "M BB?"],
  ["It makes one Maw attack and two Tentacle attacks.", "MMM BB?"],
  ["It makes two Hoof attacks against each enemy in reach.", "HH?"],
  ["Das Tier führt zwei Angriffe aus.", "?"],
  ["", "?"],
])("is unsure of: %s", (text, expected) => expect(read(text)).toBe(expected));

test("any words at all give routines that are all in melee or all at range", () => {
  const words =
    "makes two 999 a attacks maw knife quills howl or and , : . uses twice if melee ranged $1 (".split(" ");
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words), { maxLength: 14 }), (list) =>
      readMultiattack(list.join(" "), SHEET).routines.every(
        (strikes) => new Set(strikes.map(({ use }) => use === "melee")).size === 1,
      ),
    ),
  );
});
