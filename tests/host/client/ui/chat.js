// A message is rendered anew at each update, and once more for its toast (MangoFVTT/fvtt-ready-set-roll-5e issue 606).
// The log is always light (foundryvtt/foundryvtt issue 14643).
import { ContextMenu } from "../applications/ux/context-menu.js";
import { Hooks } from "../hooks.js";
import { strict } from "../strict.js";
import { h } from "./dom.js";

const log = h("ol", { class: "chat-log themed theme-light" });
const scroller = h("div", { class: "chat-scroll" }, log);

const copiesOf = ({ id }) => document.querySelectorAll(`.chat-message[data-message-id="${id}"]`);
const toEnd = () => (scroller.scrollTop = scroller.scrollHeight);

const toasts = document.querySelector("#chat-notifications");
const NOTIFY_DURATION = 5000;

let turn = Promise.resolve();
/** Messages are drawn one after another, so that they keep their order. */
function inTurn(work) {
  const done = turn.then(work);
  turn = done.catch(reportError);
  return done;
}

async function toast(message) {
  if (!message.visible || !chat._shouldShowNotifications()) return;
  toasts.append(await message.renderHTML());
  // An update replaces the element, and does not give it more time.
  const dismiss = () => toasts.querySelector(`[data-message-id="${message.id}"]`)?.remove();
  setTimeout(dismiss, NOTIFY_DURATION);
}

/** Evidence: `client/applications/sidebar/{sidebar-tab,tabs/chat}.d.mts` in the v14 types. */
export const chat = strict("ui.chat", {
  tabName: "chat",
  isPopout: false,
  popout: undefined,
  get element() {
    return document.querySelector("#chat");
  },
  get rendered() {
    return log.isConnected;
  },
  /** The chosen tab is active even while the sidebar is collapsed. */
  get active() {
    return ui.sidebar.tabGroups.primary === "chat";
  },
  get isAtBottom() {
    return scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2;
  },
  activate: () => ui.sidebar.changeTab("chat", "primary"),
  async render() {},
  scrollBottom: async () => void toEnd(),

  /** A message goes in by its timestamp (the types' remark on this method, and foundryvtt/foundryvtt issue 12718). */
  postOne: (message, { notify = false } = {}) =>
    inTurn(async () => {
      if (!message.visible) return;
      const html = await message.renderHTML();
      const isLater = ({ dataset }) => game.messages.get(dataset.messageId)?.timestamp > message.timestamp;
      log.insertBefore(html, [...log.children].find(isLater) ?? null);
      toEnd();
      if (notify) await toast(message);
    }),
  /** The log does not follow a message that grows (ddbrown30/betteroll-swade issue 128, foundryvtt/dnd5e issue 3282). */
  updateMessage: (message, { notify = false } = {}) =>
    inTurn(async () => {
      for (const copy of copiesOf(message)) copy.replaceWith(await message.renderHTML());
      if (notify) chat.notify(message);
    }),
  deleteMessage: (id) => inTurn(() => copiesOf({ id }).forEach((copy) => copy.remove())),
  /** The types promise a toast only for a new message, so any other gets none here. */
  notify(message, { newMessage = false } = {}) {
    if (newMessage) void inTurn(() => toast(message));
  },

  _shouldShowNotifications: () => !(ui.sidebar.expanded && chat.active),
  _toggleNotifications() {
    toasts.hidden = !chat._shouldShowNotifications();
  },
});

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

/** dnd5e hides a message's own button for deleting it, and leaves that to this menu. */
function addMessageMenu() {
  const remove = ({ dataset }) => game.messages.get(dataset.messageId).delete();
  const entries = [
    { name: "Delete", icon: "fa-solid fa-trash", condition: game.user.isGM, callback: remove },
  ];
  Hooks.callAll("getChatMessageContextOptions", chat, entries);
  new ContextMenu(log, ".message", entries, { jQuery: false });
}

export function chatTab() {
  scroller.append(thingsToTry());
  log.addEventListener("click", ({ target }) =>
    target.closest("[data-action=expandRoll]")?.classList.toggle("expanded"),
  );
  addMessageMenu();
  for (const message of game.messages) void chat.postOne(message);
  Hooks.on("createChatMessage", (message) => void chat.postOne(message, { notify: true }));
  Hooks.on("updateChatMessage", (message) => void chat.updateMessage(message));
  Hooks.on("deleteChatMessage", ({ id }) => void chat.deleteMessage(id));

  const input = h("input", { type: "text", "aria-label": "Chat", placeholder: "Say something" });
  const say = (event) => {
    event.preventDefault();
    if (input.value) void ChatMessage.create({ content: foundry.utils.escapeHTML(input.value) });
    input.value = "";
  };
  return [scroller, h("form", { onsubmit: say }, input)];
}
