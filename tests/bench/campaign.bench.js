import { csvParse } from "d3-dsv";
import { readFileSync } from "node:fs";
import { fitClimate, generateWeather } from "../../dist/rules.js";
import { addRegion, book } from "../e2e/campaign/book.js";
import { DAY } from "../e2e/support/table.js";
import { hasSharedData, sharedFile } from "../support/shared-data.js";
import { misfitOf, REAL_PLACES, sampleRecords } from "../support/weather.js";
import { atTable, heldBy, longestTask, medianMs } from "./measure.js";

const GROWTH = { unit: "×", atMost: 12 };

function* fits() {
  for (const { name, path, reading } of hasSharedData ? REAL_PLACES : []) {
    const text = readFileSync(sharedFile("weather", path), "utf8");
    const rows = csvParse(text).filter((row) => !reading.place || row.location === name);
    const days = generateWeather({ climate: fitClimate(text, reading), days: 200 * 365, seed: 1 });
    const { degrees, wetPoints, correlation } = misfitOf(rows, reading.columns, days);
    yield {
      what: `${name}: the worst month's mean high or low is out by`,
      value: degrees,
      unit: "°C",
      atMost: 1,
    };
    yield {
      what: `${name}: the worst month's wet days are out by`,
      value: wetPoints,
      unit: "points",
      atMost: 4,
    };
    yield { what: `${name}: the day-to-day correlation is out by`, value: correlation, atMost: 0.1 };
  }
}

async function jump(table) {
  const gm = await table.join("gm");
  await gm.switchOn("campaign");
  await addRegion(await book(gm, "Weather"), "The Fens", "oceanic");
  await gm.page.waitForFunction(() => game.settings.get("referee-kit", "sky"));
  const timed = (seconds) =>
    gm.macro(async (_, seconds) => {
      const start = performance.now();
      await Promise.all([
        new Promise((resolve) => Hooks.once("createChatMessage", resolve)),
        game.time.advance(seconds),
      ]);
      return performance.now() - start;
    }, seconds);
  const median = async (years) => {
    const times = [];
    for (let i = 0; i < 5; i++) times.push(await timed(years * 365 * DAY));
    return times.sort((a, b) => a - b)[2];
  };
  const one = await median(1);
  let ten;
  const task = await longestTask(gm, async () => (ten = await median(10)));
  return { one, ten, task };
}

/** The time from a key to the redrawn index, and the size of the journal, with so many contacts. */
const index = (count) => async (table) => {
  const gm = await table.join("gm");
  await gm.switchOn("campaign");
  const home = await book(gm, "Contacts");
  await home.getByRole("button", { name: "Try an example" }).click();
  await home.getByRole("searchbox").waitFor();
  await gm.macro(async (_, count) => {
    const entry = game.journal.find(({ name }) => name === "Contacts");
    const { type, system } = entry.pages.contents[0].toObject();
    const pages = Array.from({ length: count - 1 }, (_, i) => ({
      name: `Contact ${(i * 7919) % count}`,
      type,
      system,
    }));
    await entry.createEmbeddedDocuments("JournalEntryPage", pages);
  }, count);
  await home.getByText(`of ${count} contacts`).waitFor();
  let times;
  const task = await longestTask(gm, async () => {
    times = await gm.macro(async () => {
      const taken = [];
      for (const value of "c co con cont conta contac contact c co".split(" ")) {
        const box = Object.assign(document.querySelector("#referee-kit-home [type=search]"), { value });
        const start = performance.now();
        box.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((resolve) => document.addEventListener("rk-drawn", resolve, { once: true }));
        taken.push(performance.now() - start);
      }
      return taken;
    });
  });
  return { ms: times.sort((a, b) => a - b)[4], task, bytes: JSON.stringify(table.world.data.journal).length };
};

export default async function* () {
  yield* fits();

  const reading = {
    columns: { date: "Date", high: "High", low: "Low", precipitation: "Rain" },
    units: "metric",
  };
  const [year, decade] = [sampleRecords(1), sampleRecords(10)];
  const climate = fitClimate(decade, reading);
  const making = (years) => medianMs(() => generateWeather({ climate, days: 365 * years, seed: 1 }));
  const fitting = (text) => medianMs(() => fitClimate(text, reading));
  yield { what: "Generating ten years", value: making(10), unit: "ms" };
  yield { what: "Generating ten years, against one", value: making(10) / making(1), ...GROWTH };
  const held = (years) => heldBy(() => generateWeather({ climate, days: 365 * years, seed: 1 }), 200);
  yield { what: "Memory for ten years of weather", value: held(10) / 1000, unit: "KB" };
  yield { what: "Memory for ten years of weather, against one", value: held(10) / held(1), ...GROWTH };
  yield {
    what: "Fitting ten years of records, against one",
    value: fitting(decade) / fitting(year),
    ...GROWTH,
  };

  const { one, ten, task } = await atTable(jump);
  yield { what: "A ten-year jump in world time, until its card", value: ten, unit: "ms" };
  yield { what: "That jump, against one of a year", value: ten / one, ...GROWTH };
  yield {
    what: "The longest task in that jump, with the year on screen",
    value: task,
    unit: "ms",
    atMost: 100,
  };

  const [few, many] = [await atTable(index(100)), await atTable(index(1000))];
  yield { what: "A key typed in an index of 1,000 contacts", value: many.ms, unit: "ms" };
  yield { what: "That key, against 100 contacts", value: many.ms / few.ms, ...GROWTH };
  yield { what: "Storage for 1,000 contacts, against 100", value: many.bytes / few.bytes, ...GROWTH };
  yield {
    what: "The longest task while searching 1,000 contacts",
    value: many.task,
    unit: "ms",
    atMost: 100,
  };
}
