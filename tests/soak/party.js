import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { Seat } from "../e2e/support/seat.js";
import { openTable } from "../host/server/table.js";
import { installMonkey } from "./monkey.js";
import { FEATURES, HIDDEN_UNIT, prepareWorld, SECRETS, unitsKnownTo } from "./world.js";

export const GMS = 2;
const CHANNEL = "module.referee-kit";
const COLLECTIONS = ["actors", "items", "messages", "journal", "scenes", "combats", "tables", "settings"];

/** The practice table with everybody seated, GMs first, and all that goes wrong at it. */
export class Party {
  seats = [];
  /** By id, each with its reply. */
  requests = new Map();
  /** The newest request that a click made. */
  latest;
  failures = new Set();
  #earlierWrites = [];
  /** The secrets that came out in fair play. */
  revealed = new Set();

  constructor(folder) {
    this.folder = folder;
  }

  get writes() {
    return [...this.#earlierWrites, ...this.table.writes];
  }
  note(line) {
    appendFileSync(join(this.folder, "moves.txt"), `${line}\n`);
  }
  fail(what) {
    this.note(`FAILED ${what}`);
    if (!this.failures.has(what)) console.log(`FAILED ${what}`);
    this.failures.add(what);
  }

  async open() {
    this.table = await openTable({ dataFolder: this.folder });
    prepareWorld(this.table);
    this.browser = await chromium.launch(config.use.launchOptions);
    const users = this.table.world.data.users.toSorted((a, b) => b.role - a.role);
    this.seats = await Promise.all(users.map((user) => this.#join(user)));
  }
  async close() {
    await this.browser?.close();
    await this.table.close();
  }

  async #join({ _id, name }) {
    const page = await this.browser.newPage();
    const seat = Object.assign(new Seat(page), { name });
    page.on("pageerror", (error) => this.fail(error.stack));
    page.on("console", (entry) => {
      if (entry.type() === "error" && !entry.text().startsWith("WebSocket connection"))
        this.fail(entry.text());
    });
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => this.#overhear(seat, payload)));
    await page.goto(`${this.table.url}/game.html?user=${_id}`);
    return this.#equip(await seat.ready());
  }

  async #equip(seat) {
    // Painting eight pages that nobody looks at would take most of the time.
    await seat.page.addStyleTag({ content: "body { display: none !important }" });
    await seat.page.evaluate(installMonkey, { features: FEATURES, secrets: SECRETS });
    return seat;
  }

  #overhear(seat, frame) {
    if (!frame.startsWith(`42["${CHANNEL}"`)) return;
    const [, { tab, message }] = JSON.parse(frame.slice(2));
    if (message.kind === "request" && !this.requests.has(message.id)) {
      this.requests.set(message.id, { seat, message });
      if (tab !== "soak") this.latest = this.requests.get(message.id);
    }
    const request = message.kind === "reply" && this.requests.get(message.id);
    if (!request) return;
    request.answers = (request.answers ?? 0) + 1;
    if (!request.reply || !message.refusal) request.reply = message;
    const told = `${request.seat.name} asked ${JSON.stringify(request.message).slice(0, 400)}: ${message.refusal?.code ?? "done"}`;
    if (message.refusal?.code === "fault") this.fail(told);
    else this.note(told);
  }

  /** As if from another tab of this user's. It is sent once, and so is lost if there is no referee just now. */
  async send(seat, message) {
    const answers = () => this.requests.get(message.id)?.answers ?? 0;
    const before = answers();
    await seat.page.evaluate(
      ([channel, message]) =>
        void game.socket.emit(channel, { tab: "soak", message }, { recipients: [game.users.activeGM.id] }),
      [CHANNEL, message],
    );
    for (let tries = 0; tries < 150 && answers() === before; tries++) await pause(20);
  }

  /** Until nothing has been written for a while. */
  async quiet(ms = 150) {
    for (let seen; seen !== this.table.writes.length; await pause(ms)) seen = this.table.writes.length;
  }

  async reload(seat) {
    this.note(`${seat.name} reloads`);
    await this.#equip(await seat.reload());
  }
  /** At the worst moment, just after a write, unless none comes for a while. */
  async drop(seat, writesFirst) {
    this.note(`${seat.name} drops out`);
    await seat.page.evaluate(
      (left) =>
        new Promise((resolve) => {
          const drop = () => (
            hooks.forEach((hook) => Hooks.off(...hook)),
            clearTimeout(timer),
            resolve(void game.socket.disconnect())
          );
          const hooks = ["updateActor", "createItem", "updateChatMessage", "updateJournalEntryPage"].map(
            (name) => [name, Hooks.on(name, () => void (left-- || drop()))],
          );
          const timer = setTimeout(drop, 1000);
        }),
      writesFirst,
    );
  }
  async reconnect(seat) {
    await seat.page.evaluate(() => void game.socket.connect());
    await this.requireAgreement([seat]);
  }
  async restart() {
    this.note("The server restarts");
    const { port } = new URL(this.table.url);
    await this.table.close();
    this.#earlierWrites = this.writes;
    this.table = await openTable({ dataFolder: this.folder, port: Number(port) });
    await this.requireAgreement();
  }

  /** Looks at what each page has shown. One that says it missed changes is reloaded, as a person would. */
  async inspect() {
    const look = async (seat) => {
      seat.received.length = 0;
      const { leaks, notices } = await seat.page.evaluate(() => window.monkey.report());
      for (const notice of notices) this.note(`${seat.name} is told: ${notice.slice(0, 200)}`);
      if (notices.some((notice) => notice.includes("Something went wrong")))
        this.fail("Somebody was told of a fault.");
      if (notices.some((notice) => notice.includes("missed changes"))) await this.reload(seat);
      return leaks;
    };
    for (const [secret, where] of (await Promise.all(this.seats.map(look))).flat()) {
      if (this.revealed.has(secret)) continue;
      if (secret === HIDDEN_UNIT && (await this.#isUnitOut())) this.revealed.add(secret);
      else this.fail(`A player's page holds ${secret}: ${where}`);
    }
  }

  /** It may come out of hiding in fair play, or be given to a player. */
  async #isUnitOut() {
    const isOut = async (seat, i) =>
      (await unitsKnownTo(seat)).some(
        ({ name, isHidden, isCommanded }) =>
          name.includes(HIDDEN_UNIT) && (!isHidden || (i >= GMS && isCommanded)),
      );
    return (await Promise.all(this.seats.map(isOut))).includes(true);
  }

  async #differences({ page }) {
    const held = await page.evaluate(async () =>
      JSON.stringify((await import("/client/connection.js")).session.world),
    );
    const [ours, theirs] = [JSON.stringify(this.table.world.data), held].map((text) => JSON.parse(text));
    return COLLECTIONS.filter((name) => !isDeepStrictEqual(ours[name], theirs[name]));
  }

  async requireAgreement(seats = this.seats) {
    for (const seat of seats) await seat.page.waitForFunction(() => game.socket.connected);
    for (const seat of seats) {
      let different = [];
      // A write or a warning may still be on its way.
      for (let tries = 0; tries < 5; tries++) {
        await this.quiet(tries ? 500 : 150);
        await this.inspect();
        different = await this.#differences(seat);
        if (!different.length) break;
      }
      if (!different.length) continue;
      this.fail(`${seat.name}'s ${different} differ from the server's, and the tab has not said so.`);
      await this.reload(seat);
    }
  }
}
