/**
 * Runs in the page: as much of Tidy 5e as a custom tab meets. Evidence: kgar/foundry-vtt-tidy-5e-sheets,
 * `src/api/tab/HtmlTab.ts`, `src/runtime/tab/TabManager.ts`, and `CustomContentRendererV2`, which empties the tab at
 * each render before it calls `onRender`.
 */
export function openTidySheet(actorId) {
  const actor = game.actors.get(actorId);
  const element = Object.assign(document.createElement("form"), { className: "tidy5e-sheet" });
  element.style.cssText = "position: fixed; top: 0; width: 700px; height: 400px; background: Canvas";
  document.body.append(element);
  const pane = Object.assign(document.createElement("div"), { className: "tidy-tab active" });
  pane.style.display = "flex";

  class HtmlTab {
    html = "";

    constructor(given) {
      Object.assign(this, given);
    }
  }
  let tab;
  const app = {
    document: actor,
    element,
    render() {
      if (!tab.enabled({ actor })) return pane.remove();
      if (!pane.isConnected) element.append(pane);
      pane.innerHTML = tab.html;
      tab.onRender({ app, element, tabContentsElement: pane });
    },
  };
  const registerCharacterTab = (given) => given instanceof HtmlTab && given.tabId && (tab = given);
  Hooks.callAll("tidy5e-sheet.ready", { models: { HtmlTab }, registerCharacterTab });
  actor.apps.tidy = app;
  app.render();
}
