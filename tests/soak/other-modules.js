/** Runs in each user's page. It plays a module that vetoes and alters writes at random, and a real-time clock. */
export async function installOtherModules({ seed, odds }) {
  const random = (await game.modules.get("referee-kit").api.rules()).seeded(seed);
  const state = (window.otherModules = { isMeddling: true, done: [] });
  const meddles = (rarity = 1) => state.isMeddling && random() < odds / rarity;

  /** The places in a write that hold coins, a quantity or hit points. */
  const amountsIn = ({ system = {} }) =>
    [
      ...Object.keys(system.currency ?? {}).map((coin) => [system.currency, coin]),
      [system, "quantity"],
      [system.attributes?.hp ?? {}, "value"],
    ].filter(([holder, key]) => typeof holder[key] === "number");

  function alter(data, what) {
    const [[holder, key] = []] = amountsIn(data);
    if (!holder || !meddles(0.5)) return false;
    holder[key] += holder[key] > 1 && random() < 0.5 ? -1 : 1;
    return state.done.push(`alters ${key} in ${what}`);
  }

  const TYPES = "Actor Item ActiveEffect Token Combat ChatMessage JournalEntry JournalEntryPage Setting User";
  for (const type of TYPES.split(" ")) {
    for (const verb of ["Create", "Update", "Delete"]) {
      Hooks.on(`pre${verb}${type}`, (document, changes) => {
        const what = `${verb} ${document.uuid}`;
        // Every change writes to its user several times, so few would get through at the full rate.
        if (meddles(type === "User" ? 5 : 1)) return !state.done.push(`vetoes ${what}`);
        if (verb === "Update") alter(changes, what);
        const data = verb === "Create" && type === "Item" && document.toObject();
        if (data && alter(data, what)) document.updateSource({ system: data.system });
      });
    }
  }

  setInterval(() => game.user.isActiveGM && game.socket.connected && game.time.advance(1), 1000);
}
