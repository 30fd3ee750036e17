import * as v from "valibot";
import { pagesOf } from "../../../foundry/pages/shelves.js";
import type { Page } from "../../../foundry/pages/types.js";
import { wholeNumber } from "../../../rules/checked.js";
import { Rows, text } from "../book/rows.js";

const entrySchema = v.object({
  /** The game night, or 0 for a page that was added by hand. */
  number: wholeNumber(0, 1e6),
  date: text,
  worldDate: text,
  synopsis: text,
  people: text,
  published: v.boolean(),
  /** The GM's alone. */
  reflections: text,
});
export const BLANK_ENTRY = {
  number: 0,
  date: "",
  worldDate: "",
  synopsis: "",
  people: "",
  reflections: "",
  published: false,
};
export const entries = new Rows("entry", entrySchema, BLANK_ENTRY);

/** Dealings are not among these. They stay in their dossiers, and the entry looks them up. */
export const lines = new Rows(
  "line",
  v.object({ at: v.number(), text, shown: v.boolean(), about: v.array(v.string()) }),
);
export const todos = new Rows("todo", v.object({ at: v.number(), text, done: v.boolean() }));

const numberOf = (page: Page) => entries.readable(page)?.number ?? 0;

/** The latest first. */
export const nights = (): Page[] => pagesOf("night").sort((a, b) => numberOf(b) - numberOf(a));

export const nightPage = (number: number): Page | undefined =>
  pagesOf("night").find((page) => numberOf(page) === number);

/** From the nights before this one, oldest first. */
export const openTodos = (before: number) =>
  nights()
    .filter((page) => numberOf(page) < before)
    .reverse()
    .flatMap((page) => todos.all(page).flatMap((todo) => (todo.done ? [] : [{ ...todo, page }])));
