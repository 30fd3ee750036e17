// `npm run soak [-- moves seed feature…]`. The seed fixes every choice, but not who wins a race.
import { mkdirSync, rmSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { seeded } from "../../dist/rules.js";
import { auditDiaries, auditRequests } from "./ledger.js";
import { GMS, Party } from "./party.js";
import { FEATURES, goodsIn, prepareBattle } from "./world.js";

const [moves = 2000, seed = 1] = process.argv.slice(2, 4).map(Number);
const FOLDER = "test-results/soak";
const NAMES = process.argv.length > 4 ? process.argv.slice(4) : Object.keys(FEATURES);
const MOVES_A_FEATURE = Math.min(70, Math.ceil(moves / NAMES.length));
/** Looking around is no move. */
const LOOKING = /^(open|tab|show|zoom|turnPage)\w* /;
const ODD_VALUES = [null, -1, 0, 1e308, 0.5, "", "__proto__", "constructor", "x".repeat(500), true, [], {}];

/** These keep no request's id, since doing them twice comes to the same as doing them once. */
const KEEP_NO_ID = [
  "cards.bringDown",
  "contests.rematch",
  "downtime.catchUp",
  "downtime.postCasting",
  "campaign.follow",
  "encumbrance.makeStash",
];

const random = seeded(seed);
const below = (limit) => Math.floor(random() * limit);
const pick = (list) => list[below(list.length)];
const counts = { moves: 0, repeats: 0, forged: 0, reloads: 0, drops: 0, restarts: 0 };

function mutated(value) {
  const key = value && typeof value === "object" && pick(Object.keys(value));
  return key ? Object.assign(structuredClone(value), { [key]: mutated(value[key]) }) : pick(ODD_VALUES);
}

async function move(seat, feature) {
  const pressed = await seat.page.evaluate((move) => window.monkey.move(move), {
    seed: below(2 ** 31),
    feature,
  });
  if (!pressed) return;
  if (!LOOKING.test(pressed)) counts.moves++;
  party.note(`${seat.name} ${pressed}`);
}

async function writesAgain({ seat, message }) {
  await party.quiet();
  const before = party.writes.length;
  await party.send(seat, message);
  return party.writes.length > before;
}

/** Sends the latest request again: as it was, and then from somebody else or with something else in it. */
async function misuse() {
  const request = party.latest;
  if (!request) return;
  party.latest = undefined;
  if (request.reply && !request.reply.refusal && request.message.action !== "cards.bringDown") {
    counts.repeats++;
    // Once may be chance, since a late log line or the weather can be written meanwhile.
    if ((await writesAgain(request)) && (await writesAgain(request)))
      party.fail(`${request.message.action} wrote again when it was repeated.`);
  }
  const forged = { ...request.message, id: `forged${String(++counts.forged).padStart(10, "0")}` };
  if (random() < 0.5) await party.send(pick(party.seats), forged);
  else await party.send(request.seat, { ...forged, input: mutated(forged.input) });
  counts.moves++;
}

/** Several people move at once, and now and then somebody's browser or connection fails meanwhile. */
async function round(feature) {
  const [gms, players] = [party.seats.slice(0, GMS), party.seats.slice(GMS)];
  const movers = new Set([...gms, pick(players), pick(players), pick(players)]);
  const unlucky = pick(pick([gms, party.seats]));
  const trouble = random();
  const [reloads, drops] = [trouble < 0.02, trouble > 0.96];
  const delay = below(200);
  if (reloads) movers.delete(unlucky);
  await Promise.all([
    ...[...movers].map((seat) => move(seat, feature)),
    reloads && pause(delay).then(() => (counts.reloads++, party.reload(unlucky))),
    drops && (counts.drops++, party.drop(unlucky, delay % 3)),
  ]);
  if (drops) await party.reconnect(unlucky);
  await party.inspect();
  if (random() < 0.4) await misuse();
}

function report(seconds) {
  const diaries = auditDiaries(party.writes);
  for (const fault of [...auditRequests(party.writes), ...diaries.faults]) party.fail(fault);
  const [had, has] = [goodsIn({ data: beginning }), goodsIn(party.table.world, beginning)];
  if (!isDeepStrictEqual(had, has))
    party.fail(`The goods were ${JSON.stringify(had)}, and are ${JSON.stringify(has)}.`);
  const written = JSON.stringify(party.writes);
  const tally = {};
  for (const {
    message: { id, action, input },
    reply,
  } of party.requests.values()) {
    const outcome = !reply ? "unanswered" : reply.refusal ? "refused" : "done";
    const [set, verb] = action.split(".");
    const row = (tally[set] ??= { done: 0, refused: 0, unanswered: 0, verbs: new Set() });
    row[outcome]++;
    if (outcome !== "done") continue;
    row.verbs.add(verb);
    // An empty list of parcels only finishes what was begun, and an empty note only opens the night's entry.
    const isEmpty = input?.length === 0 || (action === "campaign.note" && input.text === "");
    if (!isEmpty && !written.includes(id) && !KEEP_NO_ID.includes(action))
      party.fail(`${action} was acknowledged, but is in no record.`);
  }
  for (const [set, { verbs, ...row }] of Object.entries(tally))
    console.log(set, JSON.stringify(row), [...verbs].join(" "));
  console.log(
    JSON.stringify({
      seed,
      ...counts,
      diarySteps: diaries.steps,
      writes: party.writes.length,
      revealed: [...party.revealed],
      seconds,
    }),
  );
  console.log(`${party.failures.size} failures. Each move is in ${FOLDER}/moves.txt.`);
  process.exitCode = party.failures.size ? 1 : 0;
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
const started = Date.now();
const party = new Party(FOLDER);
let beginning;
try {
  await party.open();
  beginning = structuredClone(party.table.world.data);
  await prepareBattle(party.seats[0]);
  while (counts.moves < moves) {
    await round(NAMES[Math.floor(counts.moves / MOVES_A_FEATURE) % NAMES.length]);
    if (counts.moves > moves / 2 && !counts.restarts) (counts.restarts++, await party.restart());
  }
  await party.requireAgreement();
} catch (error) {
  party.fail(`The run stopped early: ${error.stack}`);
} finally {
  report(Math.round((Date.now() - started) / 1000));
  await party.close();
}
