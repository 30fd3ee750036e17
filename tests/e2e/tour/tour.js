import { isSettled } from "../encumbrance/load.js";
import { expect, SEFA, storedActor, USERS } from "../support/table.js";
import { seedDice } from "../war/battle.js";
import { loadSavedWorld } from "./saved-world.js";
import { Visitor } from "./visitor.js";

/** A GM and a player in the saved world. The player has the whole party, so as to be asked all that any would. */
export class Tour {
  static async begin(table) {
    loadSavedWorld(table);
    storedActor(table, SEFA).ownership[USERS.ben._id] = 3;
    const seats = await table.joinAll("gm", "ben");
    await expect.poll(() => isSettled(table)).toBe(true);
    const both = [await Visitor.arrive(seats[0], "GM"), await Visitor.arrive(seats[1], "player")];
    await seedDice(seats[0]);
    return Object.assign(new Tour(), { table, both, gm: both[0], player: both[1] });
  }

  get messages() {
    return this.table.world.data.messages;
  }

  /** Both look at a message. Returns it as each of them has it. */
  async read(name, message) {
    const [gm, player] = [await this.gm.read(name, message), await this.player.read(name, message)];
    return { gm, player };
  }

  /** Both look at the message that `post` sends. */
  async readNew(name, post) {
    const before = new Set(this.messages.map(({ _id }) => _id));
    const card = () => this.messages.find(({ _id, rolls }) => !before.has(_id) && !rolls?.length);
    await post();
    await expect.poll(card, { intervals: [20] }).toBeDefined();
    return this.read(name, card());
  }

  cardOf(kind) {
    return this.messages.find(({ flags }) => flags["referee-kit"]?.kind === kind);
  }
}
