import { describe, expect, test } from "vitest";
import { MemoryTable, outcomeOf } from "./memory-table.js";

const [mira, bram, card] = [{ uuid: "Actor.mira" }, { uuid: "Actor.bram" }, { uuid: "ChatMessage.card" }];
const [torches, rope, lamp] = ["torches", "rope", "lamp"].map((id) => ({ uuid: `Actor.mira.Item.${id}` }));
const START = {
  [mira.uuid]: { owners: ["ada"], gold: 40, hp: 11 },
  [bram.uuid]: { owners: ["ben"], gold: 5, hp: 9 },
  [torches.uuid]: { name: "Torch", quantity: 6 },
  [rope.uuid]: { name: "Rope", quantity: 1 },
  [lamp.uuid]: { name: "Lamp", quantity: 1 },
  [card.uuid]: { record: "waiting" },
};

/** Every kind of write, and then the card that tells of them. */
async function trade(change, { isLast = true } = {}) {
  await change.hold(mira, bram);
  await change.add(mira, { gold: -10 });
  await change.add(bram, { gold: 10, hp: -4 });
  await change.add(torches, { quantity: -2 });
  const gift = { _id: "gift", name: "Torch", quantity: 2 };
  await change.create("Item", [gift], { parent: bram, counts: ["quantity"] });
  await change.delete([rope, lamp]);
  await change.passTime(600);
  const receipt = change.receipt();
  await change.update(card, { record: "traded" }, { isLast });
  return receipt;
}

const before = new MemoryTable(START).state;
const after = {
  time: 600,
  [mira.uuid]: { owners: ["ada"], gold: 30, hp: 11 },
  [bram.uuid]: { owners: ["ben"], gold: 15, hp: 5 },
  [torches.uuid]: { name: "Torch", quantity: 4 },
  "Actor.bram.Item.gift": { name: "Torch", quantity: 2 },
  [card.uuid]: { record: "traded" },
};

async function requestsOf(work, fault = () => undefined) {
  const table = new MemoryTable(START);
  table.fault = fault;
  await outcomeOf(table.join("gm"), work);
  return table.requests;
}

describe.each([true, false])("a change whose last write is named: %s", (isLast) => {
  const work = (change) => trade(change, { isLast });

  test.each(["veto", "refuse", "alter", "crash", "crashAfter"])(
    "a %s at any step leaves all or nothing",
    async (fault) => {
      const outcomes = new Set();
      for (let step = 0, steps = await requestsOf(work); step < steps; step++) {
        const table = new MemoryTable(START);
        table.fault = (_, index) => (index === step ? fault : undefined);
        const outcome = await outcomeOf(table.join("gm"), work);
        outcomes.add(outcome);
        if (outcome !== "crashed")
          expect(table.state, `step ${step}`).toEqual(outcome === "done" ? after : before);
        await table.join("gm").recover();
        expect(table.state, `step ${step}`).toEqual(
          table.state[card.uuid].record === "traded" ? after : before,
        );
        if (outcome === "done") expect(table.state).toEqual(after);
        expect([table.open, table.listed]).toEqual([[], []]);
      }
      const expected = { veto: "change.vetoed", refuse: "change.refused", alter: "change.altered" };
      expect(outcomes).toContain(expected[fault] ?? "crashed");
    },
  );

  test.each(["crash", "crashAfter"])(
    "a %s at any step of putting back is finished by the next tab",
    async (fault) => {
      const vetoCard = ({ uuid }) => (uuid === card.uuid ? "veto" : undefined);
      for (let step = 0, steps = await requestsOf(work, vetoCard); step < steps; step++) {
        const table = new MemoryTable(START);
        table.fault = (request, index) => vetoCard(request) ?? (index === step ? fault : undefined);
        await outcomeOf(table.join("gm"), work);
        await table.join("gm").recover();
        expect(table.state, `step ${step}`).toEqual(before);
      }
    },
  );
});

test("a change of one write to a card is one request", async () => {
  expect(await requestsOf((change) => change.update(card, { record: "moved" }, { isLast: true }))).toBe(1);
});

test("a hook that forbids every deletion does not stop a copy from being taken back", async () => {
  const table = new MemoryTable(START);
  table.fault = ({ action, noHook }) => (action === "delete" && !noHook ? "veto" : undefined);
  expect(await outcomeOf(table.join("gm"), trade)).toBe("change.vetoed");
  expect(table.state).toEqual(before);
});

test("a hook that starts to veto everything halfway leaves no actor locked", async () => {
  for (let step = 0, steps = await requestsOf(trade); step < steps; step++) {
    const table = new MemoryTable(START);
    table.fault = ({ noHook, action }, index) =>
      index >= step && !noHook && action !== "time" ? "veto" : undefined;
    await outcomeOf(table.join("gm"), trade);
    expect(table.open, `step ${step}`).toEqual([]);
  }
});

test("the items of several actors share one note, and one that is refused puts back a slower one", async () => {
  const gifts = [mira, bram].map((actor) => [actor, { quantity: 1 }]);
  const give = (change) => change.createAll("Item", gifts);
  // The locks, the note, a request for each actor, and the end.
  expect(await requestsOf(give)).toBe(5);

  const table = new MemoryTable(START);
  let sent = 0;
  table.delay = () => (++sent === 4 ? 20 : 0);
  table.fault = ({ uuid }) => (uuid.startsWith(mira.uuid) ? "refuse" : undefined);
  expect(await outcomeOf(table.join("gm"), give)).toBe("change.refused");
  expect([table.state, table.requests]).toEqual([before, 6]);
});

test("an actor is held until the change is over", async () => {
  const gm = new MemoryTable(START).join("gm");
  const held = () => [mira, bram].map(({ uuid }) => gm.isHeld(uuid));
  expect(await gm.run((change) => change.add(torches, { quantity: 1 }).then(held))).toEqual([true, false]);
  expect(held()).toEqual([false, false]);
});

test("a receipt undoes its change, and keeps what was earned since", async () => {
  const table = new MemoryTable(START);
  const gm = table.join("gm");
  const receipt = JSON.parse(JSON.stringify(await gm.run(trade)));
  table.documents.get(bram.uuid).gold += 100;
  await gm.run((change) => change.undo(receipt));
  expect(table.state).toEqual({
    ...before,
    [bram.uuid]: { ...START[bram.uuid], gold: 105 },
    [card.uuid]: after[card.uuid],
  });
});

test.each([
  ["the coins are spent", (documents) => (documents.get(bram.uuid).gold = 3), "change.changed"],
  ["a torch is burned", (documents) => documents.get("Actor.bram.Item.gift").quantity--, "change.changed"],
  ["the torches are gone", (documents) => documents.delete("Actor.bram.Item.gift"), "change.gone"],
])("undo is refused whole once %s", async (_, meddle, refusal) => {
  const table = new MemoryTable(START);
  const gm = table.join("gm");
  const receipt = await gm.run(trade);
  const canUndo = () => gm.run(async (change) => change.canUndo(receipt));
  expect(await canUndo()).toBe(true);
  meddle(table.documents);
  expect(await canUndo()).toBe(false);
  const meddled = structuredClone(table.state);
  expect(await outcomeOf(gm, (change) => change.undo(receipt))).toBe(refusal);
  expect(table.state).toEqual(meddled);
});

test("a stack that was made and then filled cannot be undone once more has joined it", async () => {
  const table = new MemoryTable(START);
  const gm = table.join("gm");
  const silver = { uuid: "Actor.bram.Item.silver" };
  const receipt = await gm.run(async (change) => {
    await change.create("Item", [{ _id: "silver", quantity: 0 }], { parent: bram, counts: ["quantity"] });
    await change.add(silver, { quantity: 5 });
    return change.receipt();
  });
  const canUndo = () => gm.run(async (change) => change.canUndo(receipt));
  expect(await canUndo()).toBe(true);
  table.documents.get(silver.uuid).quantity += 20;
  expect(await canUndo()).toBe(false);
});

test("what cannot be put back is listed, blocks nothing, and can be retried", async () => {
  const table = new MemoryTable(START);
  const gm = table.join("gm");
  let writesToMira = 0;
  table.fault = ({ uuid }) =>
    uuid === bram.uuid || (uuid === mira.uuid && ++writesToMira === 2) ? "refuse" : undefined;
  expect(await outcomeOf(gm, trade)).toBe("change.halfDone");
  expect(table.listed).toMatchObject([{ kind: "putBack", error: "change.refused" }]);
  expect(await outcomeOf(table.join("ada"), (change) => change.add(mira, { gold: 1 }))).toBe("done");
  await gm.recover();
  expect(table.state[mira.uuid].gold).toBe(31);
  await Promise.all([gm, table.join("gm")].map((tab) => tab.carryOut(table.listed[0].id)));
  expect([table.state[mira.uuid].gold, table.listed]).toEqual([41, []]);
});

describe("an effect", () => {
  const withEffects = async (change) => {
    change.effect("wound", { uuid: bram.uuid });
    change.effect("wound", { uuid: mira.uuid });
    await change.update(card, { record: "hit" }, { isLast: true });
  };
  function tableWithWounds() {
    const table = new MemoryTable(START);
    table.effects.wound = (change, actor) => change.add(actor, { hp: -3 });
    return table;
  }
  const hitPoints = ({ state }) => [state[mira.uuid].hp, state[bram.uuid].hp];

  test("that fails holds up no other, and can be dropped", async () => {
    const table = tableWithWounds();
    const gm = table.join("gm");
    table.fault = ({ uuid }) => (uuid === bram.uuid ? "veto" : undefined);
    expect(await outcomeOf(gm, withEffects)).toBe("done");
    expect([hitPoints(table), table.listed.map(({ error }) => error)]).toEqual([[8, 9], ["change.vetoed"]]);
    await gm.drop(table.listed[0].id);
    expect([hitPoints(table), table.listed]).toEqual([[8, 9], []]);
  });

  test.each(["crash", "crashAfter"])(
    "is carried out once, and only with its card, after a %s at any step",
    async (fault) => {
      for (let step = 0, outcome; outcome !== "done"; step++) {
        const table = tableWithWounds();
        table.fault = (_, index) => (index === step ? fault : undefined);
        outcome = await outcomeOf(table.join("gm"), withEffects);
        await table.join("gm").recover();
        expect(hitPoints(table), `step ${step}`).toEqual(
          table.state[card.uuid].record === "hit" ? [8, 6] : [11, 9],
        );
      }
    },
  );
});

test.each(["crash", "crashAfter"])(
  "a request that is sent again counts once, after a %s at any step",
  async (fault) => {
    for (let step = 0, outcome; outcome !== "done"; step++) {
      const table = new MemoryTable(START);
      const serve = (tab) =>
        outcomeOf(tab, async (change) => tab.isDone("asked") || trade(change), { request: "asked" });
      table.fault = (_, index) => (index === step ? fault : undefined);
      outcome = await serve(table.join("gm"));
      table.fault = () => undefined;
      expect(await serve(table.join("gm"))).toBe("done");
      expect(table.state, `step ${step}`).toEqual(after);
    }
  },
);

test("a player cannot build on a GM's change that was cut off", async () => {
  const table = new MemoryTable(START);
  table.fault = ({ uuid }) => (uuid === torches.uuid ? "crash" : undefined);
  await outcomeOf(table.join("gm"), trade);
  const spend = (change) => change.add(bram, { gold: -5 });
  expect(await outcomeOf(table.join("ben"), spend)).toBe("change.cutOff");
  await table.join("gm").recover();
  expect(await outcomeOf(table.join("ben"), spend)).toBe("done");
  expect([table.state[mira.uuid].gold, table.state[bram.uuid].gold]).toEqual([40, 0]);
});

test("a GM's tab puts back nothing of a player's that the player could not have written", async () => {
  const table = new MemoryTable(START);
  table.fault = ({ uuid }) => (uuid === bram.uuid ? "crashAfter" : undefined);
  await outcomeOf(table.join("ada"), (change) => change.add(bram, { gold: 1 }));
  await table.join("gm").recover();
  expect([table.state[bram.uuid].gold, table.open]).toEqual([6, []]);
});
