// Starts one user's client in Foundry's order: scripts, `init`, translations, documents, `setup`, interface, `ready`.
import { backlog, request, session, socket, userId } from "./connection.js";
import "./globals.js";
import { diceBox } from "./dice/dice.js";
import { loadDocuments } from "./documents/collections.js";
import { applyWrite } from "./documents/writes.js";
import { Hooks } from "./hooks.js";
import { loadStrings } from "./i18n.js";
import { listenToKeys } from "./keyboard.js";
import { loadPackages } from "./packages.js";
import { removeSecureContext } from "./strict.js";
import { drawCanvas, drawControls } from "./ui/canvas.js";
import { addFonts } from "./ui/fonts.js";
import { drawPlayers, drawSidebar } from "./ui/sidebar.js";

const EVENTS = {
  modifyDocument: applyWrite,
  userActivity(id, isActive) {
    session.active = [...session.active.filter((other) => other !== id), ...(isActive ? [id] : [])];
    Hooks.callAll("userConnected", game.users.get(id), isActive);
  },
};

if (!session.world.users.some(({ _id }) => _id === userId)) location.replace("/");
document.body.classList.add(
  matchMedia("(prefers-color-scheme: light)").matches ? "theme-light" : "theme-dark",
);
removeSecureContext();
await loadPackages();

Hooks.callAll("init");
await loadStrings();
Hooks.callAll("i18nInit");
game.time.initializeCalendar();
loadDocuments();
socket.offAny();
for (const [event, ...args] of backlog) EVENTS[event]?.(...args);
for (const [event, apply] of Object.entries(EVENTS)) socket.on(event, apply);
// What a client misses while disconnected is never sent again (foundryvtt/foundryvtt issue 10562).
socket.io.on("reconnect", async () => {
  const { active } = await request("world");
  for (const { id } of game.users)
    if (active.includes(id) !== session.active.includes(id)) EVENTS.userActivity(id, active.includes(id));
});
Hooks.callAll("setup");

listenToKeys();
addFonts();
for (const draw of [drawSidebar, drawPlayers, drawControls, drawCanvas]) draw();
document.title = `${game.user.name} · Practice table`;
game.ready = true;
Hooks.callAll("ready");

/** For tests only. The module never looks here. */
window.practice = { diceBox };
