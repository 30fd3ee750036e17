// Evidence: `client/applications/api/handlebars-application.d.mts`.
import { loadTemplates, renderTemplate } from "../handlebars.js";
import { h } from "../ui/dom.js";

export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    static PARTS = {};

    #configs = {};
    #parts = {};

    get parts() {
      return this.#parts;
    }

    _configureRenderParts() {
      return Object.fromEntries(
        Object.entries(this.constructor.PARTS).map(([id, part]) => [id, { ...part }]),
      );
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#configs = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#configs);
    }

    async _preparePartContext(partId, context) {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    async _renderHTML(context, options) {
      const wanted = options.parts.filter((id) => id in this.#configs).map((id) => [id, this.#configs[id]]);
      await loadTemplates(wanted.flatMap(([, { template, templates = [] }]) => [template, ...templates]));
      const rendered = {};
      for (const [id, part] of wanted) {
        const html = await renderTemplate(
          part.template,
          await this._preparePartContext(id, context, options),
        );
        rendered[id] = this.#elementOf(id, part, h("div", { innerHTML: html }));
      }
      return rendered;
    }

    #elementOf(id, part, holder) {
      if (part.root) return holder;
      // Sayshal/Calendaria issue 189.
      if (holder.children.length !== 1)
        throw new Error(`Template part "${id}" must render a single HTML element.`);
      const element = holder.firstElementChild;
      element.dataset.applicationPart = id;
      if (part.id) element.id = `${this.id}-${part.id}`;
      element.classList.add(...(part.classes ?? []));
      return element;
    }

    _replaceHTML(result, content, options) {
      for (const [id, element] of Object.entries(result)) {
        const isRoot = this.#configs[id].root;
        const prior = isRoot ? content : content.querySelector(`[data-application-part="${id}"]`);
        const state = {};
        if (prior) this._preSyncPartState(id, element, prior, state);
        if (isRoot) content.replaceChildren(...element.childNodes);
        else if (prior) prior.replaceWith(element);
        else content.append(element);
        this.#parts[id] = isRoot ? content : element;
        if (prior) this._syncPartState(id, this.#parts[id], prior, state);
        this._attachPartListeners(id, this.#parts[id], options);
      }
    }

    /** Only a field with an id or a name gets the focus back. */
    _preSyncPartState(partId, _element, prior, state) {
      const focused = prior.querySelector(":focus");
      if (focused?.id) state.focus = `#${CSS.escape(focused.id)}`;
      else if (focused?.name) state.focus = `[name="${focused.name}"]`;
      state.scrollPositions = (this.#configs[partId].scrollable ?? []).map((selector) => [
        selector,
        (selector ? prior.querySelector(selector) : prior)?.scrollTop,
      ]);
    }

    _syncPartState(_partId, element, _prior, { focus, scrollPositions }) {
      if (focus) element.querySelector(focus)?.focus();
      for (const [selector, top] of scrollPositions)
        (selector ? element.querySelector(selector) : element)?.scrollTo({ top });
    }

    _attachPartListeners(partId, element) {
      for (const [selector, config] of Object.entries(this.#configs[partId].forms ?? {})) {
        const form = element.matches(selector) ? element : element.querySelector(selector);
        form.addEventListener("submit", (event) => this._onSubmitForm(config, event));
        form.addEventListener("change", (event) => this._onChangeForm(config, event));
      }
    }
  };
