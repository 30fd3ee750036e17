// A message is rendered anew at each update, and once more for its toast (MangoFVTT/fvtt-ready-set-roll-5e issue 606).
// The log is always light (foundryvtt/foundryvtt issue 14643).
import { Hooks } from "../hooks.js";
import { h, iconButton } from "./dom.js";

const log = h("ol", { class: "chat-log themed theme-light" });
const scroller = h("div", { class: "chat-scroll" }, log);

async function render(message) {
  await Promise.resolve();
  const remove = game.user.isGM && iconButton("trash", "Delete message", () => message.delete());
  const sender = h("h4", { class: "message-sender" }, message.speaker.alias ?? message.author?.name);
  const html = h(
    "li",
    {
      class: `chat-message message ${message.whisper.length ? "whisper" : ""}`,
      "data-message-id": message.id,
    },
    h("header", { class: "message-header" }, sender, remove),
    h("div", { class: "message-content", innerHTML: message.isContentVisible ? message.content : "???" }),
  );
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  return html;
}

const copiesOf = ({ id }) => document.querySelectorAll(`.chat-message[data-message-id="${id}"]`);
const toEnd = () => (scroller.scrollTop = scroller.scrollHeight);

async function post(message) {
  if (!message.visible) return;
  log.append(await render(message));
  toEnd();
}

async function toast(message) {
  if (!message.visible) return;
  const copy = await render(message);
  document.querySelector("#chat-notifications").append(copy);
  setTimeout(
    () => document.querySelector(`#chat-notifications [data-message-id="${message.id}"]`)?.remove(),
    5000,
  );
}

/** The log does not follow a message that grows (ddbrown30/betteroll-swade issue 128, foundryvtt/dnd5e issue 3282). */
async function redraw(message) {
  for (const copy of copiesOf(message)) copy.replaceWith(await render(message));
}

const TO_TRY = {
  gm: [
    ["A contest", "Shift-click a few tokens, and choose Javelin."],
    ["A conversation", "Choose Talk on the poacher, and ask about the mill."],
    ["Encumbrance", "Choose The party's pace on any character."],
    ["A war", "The toolbox at the top left has a battle ready, under War."],
  ],
  player: [
    ["A contest", "Click another token to target it, and challenge it from your own."],
    ["Encumbrance", "Your sheet, under Actors, has a tab for your load."],
    ["Conversations and war", "The GM starts these, and they come to you here."],
  ],
};

/** The practice table's own, shown while the log is empty. */
const thingsToTry = () =>
  h(
    "aside",
    { class: "to-try" },
    h("p", {}, "Right-click a token and press the toolbox. Things to try:"),
    TO_TRY[game.user.isGM ? "gm" : "player"].map(([name, how]) => h("p", {}, h("b", {}, `${name}. `), how)),
  );

export function chatTab() {
  scroller.append(thingsToTry());
  let turn = Promise.resolve();
  const inTurn = (work) => (message) => void (turn = turn.then(() => work(message)));
  for (const message of game.messages) inTurn(post)(message);
  Hooks.on("createChatMessage", inTurn(post));
  Hooks.on("createChatMessage", inTurn(toast));
  Hooks.on("updateChatMessage", inTurn(redraw));
  Hooks.on(
    "deleteChatMessage",
    inTurn((message) => copiesOf(message).forEach((copy) => copy.remove())),
  );

  const input = h("input", { type: "text", "aria-label": "Chat", placeholder: "Say something" });
  const say = (event) => {
    event.preventDefault();
    if (input.value) void ChatMessage.create({ content: foundry.utils.escapeHTML(input.value) });
    input.value = "";
  };
  return [scroller, h("form", { onsubmit: say }, input)];
}
