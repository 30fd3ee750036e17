// Evidence: `client/applications/ux/tabs.d.mts`.

export class Tabs {
  _nav = null;
  _content = null;

  constructor({ group, navSelector, contentSelector, initial, callback }) {
    Object.assign(this, { group, active: initial, callback });
    Object.assign(this, { _navSelector: navSelector, _contentSelector: contentSelector });
  }

  bind(html) {
    const find = (selector) => (html.matches(selector) ? html : html.querySelector(selector));
    this._nav = find(this._navSelector);
    if (!this._nav) return;
    this._content = this._contentSelector ? find(this._contentSelector) : null;
    this.activate(this.active);
    this._nav.addEventListener("click", (event) => this._onClickNav(event));
  }

  /** A tab that is not there gives way to the first. */
  activate(name, { triggerCallback = false } = {}) {
    const links = [...this._nav.querySelectorAll("[data-tab]")];
    if (!links.length) return;
    this.active = (links.find((link) => link.dataset.tab === name) ?? links[0]).dataset.tab;
    const panes = [...(this._content?.querySelectorAll(".tab[data-tab]") ?? [])].filter(
      ({ dataset }) => !dataset.group || dataset.group === this._nav.dataset.group,
    );
    for (const element of [...links, ...panes])
      element.classList.toggle("active", element.dataset.tab === this.active);
    if (triggerCallback) this.callback?.(null, this, this.active);
  }

  _onClickNav(event) {
    const name = event.target.closest("[data-tab]")?.dataset.tab;
    if (!name) return;
    event.preventDefault();
    if (name !== this.active) this.activate(name, { triggerCallback: true });
  }
}
