// A notification's message is HTML. Evidence: `client/applications/ui/notifications.d.mts`.
import { strict } from "../strict.js";
import { h } from "./dom.js";

function notify(type, message) {
  const item = h("li", { class: `notification ${type}`, role: "alert", innerHTML: message });
  document.querySelector("#notifications").append(item);
  setTimeout(() => item.remove(), 6000);
}

export const notifications = strict("ui.notifications", {
  info: (message) => notify("info", message),
  warn: (message) => notify("warning", message),
  error: (message) => notify("error", message),
});
