// A notification's message is HTML. Evidence: `client/applications/ui/notifications.d.mts`.
import { i18n } from "../i18n.js";
import { strict } from "../strict.js";
import { h } from "./dom.js";

function notify(type, message, { localize, format } = {}) {
  const text = message instanceof Error ? message.message : message;
  const innerHTML = format ? i18n.format(text, format) : localize ? i18n.localize(text) : text;
  const item = h("li", { class: `notification ${type}`, role: "alert", innerHTML });
  document.querySelector("#notifications").append(item);
  setTimeout(() => item.remove(), 6000);
  return { update() {} };
}

export const notifications = strict("ui.notifications", {
  info: (...details) => notify("info", ...details),
  warn: (...details) => notify("warning", ...details),
  error: (...details) => notify("error", ...details),
});
