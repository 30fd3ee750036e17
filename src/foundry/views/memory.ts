// What a person is in the middle of. Foundry replaces a card's DOM at each update, so it cannot live there.

export type FieldElement = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const VIEW_TAG = "referee-kit-view";
const FOCUSABLE = "button, input, select, textarea, summary, a[href], [tabindex]";
const ACTING = "[data-rk-click], [data-rk-change], [data-rk-enter], [data-rk-drop]";

// By tag and not by `instanceof`, which fails in the detached windows of v14.
export const isField = (element: Element): element is FieldElement =>
  element.matches("input, select, textarea");
const isTick = (field: Element): field is HTMLInputElement => field.matches("[type=checkbox]");
export const isTyped = (field: Element): field is HTMLInputElement =>
  field.matches("textarea, input:not([type=checkbox], [type=file], [type=range])");

export const valueOf = (field: FieldElement): string =>
  isTick(field) ? (field.checked ? "on" : "") : field.value;

/** Where a browser cannot tell, a list counts as open from a click on it until a choice, a key or its leaving. */
let clickedList: EventTarget | null = null;
const knowsOpen = CSS.supports("selector(:open)");
if (!knowsOpen)
  for (const type of ["mousedown", "change", "keyup", "focusout"])
    document.addEventListener(
      type,
      ({ target }) => (clickedList = type === "mousedown" ? target : null),
      true,
    );

export const isDroppedDown = (element: Element | null | undefined): boolean =>
  element?.tagName === "SELECT" && (knowsOpen ? element.matches(":open") : element === clickedList);

/** The elements of this view, leaving out those of any view within it. */
export const own = <E extends HTMLElement = HTMLElement>(root: HTMLElement, selector: string): E[] =>
  [...root.querySelectorAll<E>(selector)].filter((element) => element.closest(VIEW_TAG) === root);

export const groupOf = (element: Element): string =>
  element.closest<HTMLElement>("[data-rk-group]")?.dataset.rkGroup ?? "";

/** Names a control in such a way that its twin can be found after a redraw. */
export function identify(element: HTMLElement): string {
  const { dataset } = element.matches("summary") ? element.parentElement! : element;
  return `${groupOf(element)} ${element.tagName} ${dataset.rkField ?? JSON.stringify({ ...dataset, rkWhy: undefined })}`;
}

export class Memory {
  /** By `data-rk-field`. */
  readonly drafts = new Map<string, string>();
  readonly folds = new Map<string, boolean>();
  readonly scrolls = new Map<string, [number, number]>();
  /** The groups that wait for a click's action. */
  readonly busy = new Set<string>();
  /** The controls whose actions are under way, by `identify`. */
  readonly working: string[] = [];
  focused: HTMLElement | undefined;
  #wasDroppedDown = false;
  pressed: HTMLElement | undefined;
  /** Changes still being saved, for which a click waits. */
  saving: Promise<unknown> = Promise.resolve();

  markBusy(root: HTMLElement): void {
    root.ariaBusy = this.busy.size ? "true" : null;
    const candidates = this.working.length ? ACTING : `[aria-busy]:not(${VIEW_TAG})`;
    for (const control of own(root, candidates))
      control.ariaBusy = this.working.includes(identify(control)) ? "true" : null;
  }

  /** Call it when Foundry is about to replace the view's element, which no redraw of ours can put off. */
  noteDropDown(): void {
    if (this.focused?.isConnected) this.#wasDroppedDown = isDroppedDown(this.focused);
  }

  restore(root: HTMLElement): void {
    this.markBusy(root);
    for (const field of this.drafts.size ? own<FieldElement>(root, "[data-rk-field]") : []) {
      const draft = this.drafts.get(field.dataset.rkField!);
      if (draft === undefined) continue;
      if (isTick(field)) field.checked = draft !== "";
      else field.value = draft;
    }
    for (const fold of own<HTMLDetailsElement>(root, "details[data-rk-fold]")) {
      fold.open = this.folds.get(fold.dataset.rkFold!) ?? fold.open;
    }
    for (const box of own(root, "[data-rk-scroll]")) {
      // Scrolling lays the page out at once, so it is done only where there is something to restore.
      const scroll = this.scrolls.get(box.dataset.rkScroll!);
      if (scroll) box.scrollTo(...scroll);
    }
    this.#restoreFocus(root);
  }

  #restoreFocus(root: HTMLElement): void {
    const lost = this.focused;
    const { activeElement, body } = root.ownerDocument;
    if (!lost || lost.isConnected || (activeElement ?? body) !== body) return;
    const controls = own(root, FOCUSABLE);
    const name = identify(lost);
    const twin = controls.find((control) => identify(control) === name);
    // If the control has gone, the focus stays near it, but on nothing that a stray Enter would press.
    const group = own(root, "[data-rk-group]").find((element) => groupOf(element) === groupOf(lost));
    const next = twin ?? group ?? root;
    if (!twin) next.tabIndex = -1;
    next.focus({ preventScroll: true });
    if (twin && isTyped(twin) && isTyped(lost) && lost.selectionStart !== null) {
      twin.setSelectionRange(lost.selectionStart, lost.selectionEnd);
    }
    // A browser opens a list only for a few seconds after a click or a key.
    if (this.#wasDroppedDown && navigator.userActivation.isActive && twin?.matches("select:enabled"))
      (twin as Partial<HTMLSelectElement>).showPicker?.();
    this.#wasDroppedDown = false;
  }
}

const memories = new Map<string, Memory>();

export function memoryOf(key: string): Memory {
  if (!memories.has(key)) memories.set(key, new Memory());
  return memories.get(key)!;
}

export const forget = (key: string): void => void memories.delete(key);
