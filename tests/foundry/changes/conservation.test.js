import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../../src/rules/refusal.js";
import { MemoryTable, outcomeOf } from "./memory-table.js";

const NAMES = ["mira", "bram", "sefa"];
const START = Object.fromEntries([
  ...NAMES.flatMap((name) => [
    [`Actor.${name}`, { owners: ["ada", "ben"], gold: 20, hp: 30 }],
    [`Actor.${name}.Item.torches`, { quantity: 6 }],
  ]),
  ...NAMES.map((name) => [`ChatMessage.${name}`, { record: "0" }]),
]);

/** Each reads and then writes, as a feature does, so that without a lock it would lose others' writes. */
const JOBS = {
  async coins(change, documents, { from, to, amount }) {
    await change.hold(from);
    if (documents.get(from.uuid).gold < amount) throw new Refusal("short");
    await change.update(from, { gold: documents.get(from.uuid).gold - amount }, { counts: true });
    await change.hold(to);
    await change.update(to, { gold: documents.get(to.uuid).gold + amount }, { counts: true });
  },
  async goods(change, documents, { from, to, amount }) {
    await change.hold(from, to);
    const uuid = [...documents.keys()].find((key) => key.startsWith(`${from.uuid}.Item`));
    if (!uuid) throw new Refusal("short");
    const quantity = Math.min(amount, documents.get(uuid).quantity);
    if (quantity === documents.get(uuid).quantity) await change.delete([{ uuid }]);
    else await change.add({ uuid }, { quantity: -quantity });
    await change.create("Item", [{ quantity }], { parent: to, counts: ["quantity"] });
  },
  async damage(change, documents, { from, amount }) {
    const card = { uuid: from.uuid.replace("Actor", "ChatMessage") };
    await change.add(from, { hp: -amount });
    const record = String(Number(documents.get(card.uuid).record) + amount);
    await change.update(card, { record }, { isLast: true });
  },
};

const actor = fc.constantFrom(...NAMES).map((name) => ({ uuid: `Actor.${name}` }));
const job = fc.record({
  kind: fc.constantFrom(...Object.keys(JOBS)),
  tab: fc.nat(3),
  from: actor,
  to: actor,
  amount: fc.integer({ min: 1, max: 8 }),
});
const faults = fc.array(
  fc.tuple(fc.nat(80), fc.constantFrom("veto", "refuse", "alter", "crash", "crashAfter")),
  {
    maxLength: 6,
  },
);

function totalsOf({ state }) {
  const sum = (field) =>
    Object.values(state).reduce((all, document) => all + Number(document[field] ?? 0), 0);
  return { gold: sum("gold"), torches: sum("quantity"), hitPointsAndDamage: sum("hp") + sum("record") };
}

async function play(jobs, delays, faulty = []) {
  const table = new MemoryTable(START);
  const planned = new Map(faulty);
  let turn = 0;
  table.delay = () => delays[turn++ % delays.length];
  table.fault = (_, index) => planned.get(index);
  const tabs = ["gm", "gm", "ada", "ben"].map((user) => table.join(user));
  const outcomes = await Promise.all(
    jobs.map(({ kind, tab, ...input }) =>
      outcomeOf(tabs[kind === "damage" ? tab % 2 : tab], (change) =>
        JOBS[kind](change, table.documents, input),
      ),
    ),
  );
  table.fault = () => undefined;
  return { table, outcomes };
}

const jobs = fc.array(job, { minLength: 2, maxLength: 8 });
const delays = fc.array(fc.nat(3), { minLength: 1, maxLength: 7 });
const TOTALS = { gold: 60, torches: 18, hitPointsAndDamage: 90 };

test("changes from several tabs at once all end, and conserve coins, goods and hit points", () =>
  fc.assert(
    fc.asyncProperty(jobs, delays, async (jobs, delays) => {
      const { table, outcomes } = await play(jobs, delays);
      expect(outcomes.filter((outcome) => outcome !== "done" && outcome !== "short")).toEqual([]);
      expect([totalsOf(table), table.open]).toEqual([TOTALS, []]);
    }),
    { numRuns: 100 },
  ));

test("so they do through vetoes, refusals and crashes, unless the GM is shown what is left", () =>
  fc.assert(
    fc.asyncProperty(jobs, delays, faults, async (jobs, delays, faults) => {
      const { table } = await play(jobs, delays, faults);
      const gm = table.join("gm");
      await gm.recover();
      for (const { id } of table.listed) await gm.carryOut(id).catch(() => undefined);
      expect(table.open).toEqual([]);
      if (table.listed.length === 0) expect(totalsOf(table)).toEqual(TOTALS);
      for (const { error } of table.listed) expect(error).toMatch(/^change\.(changed|gone)$/);
    }),
    { numRuns: 300 },
  ));
