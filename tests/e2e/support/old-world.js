// The saved world with its crowd and its chat log multiplied, and ways to see what an idle kit does in it.
import { loadSavedWorld } from "../tour/saved-world.js";
import { storedActor, WREN } from "./world.js";

const idOf = (kind, i) => kind + String(i).padStart(16 - kind.length, "0");

/** Before anybody joins, on Old-School Essentials. The new tokens are on a scene that nobody is looking at. */
export function ageWorld(table, { cards, actors, tokens }) {
  loadSavedWorld(table);
  const { data } = table.world;
  const extra = { ...storedActor(table, WREN), items: [] };
  while (data.actors.length < actors)
    data.actors.push({ ...structuredClone(extra), _id: idOf("actor", data.actors.length) });

  const [scene] = data.scenes;
  const token = { ...scene.tokens.at(-1), delta: { name: "Extra" } };
  data.scenes.push({
    ...structuredClone(scene),
    _id: idOf("scene", 1),
    active: false,
    tokens: Array.from({ length: tokens }, (_, i) => ({ ...structuredClone(token), _id: idOf("token", i) })),
  });

  const played = data.messages.filter(({ flags }) => flags["referee-kit"]?.kind);
  const earlier = Array.from({ length: cards - played.length }, (_, i) => {
    const copy = { ...structuredClone(played[i % played.length]), _id: idOf("card", i), timestamp: i };
    copy.flags["referee-kit"].id += `-${i}`;
    return copy;
  });
  data.messages.unshift(...earlier);
  // Each was played on an earlier game night.
  data.messages.forEach((message, i) => (message.timestamp = i));
}

/** Returns a function that says how often since then a view was drawn, and an extra's token was asked for its actor. */
export async function watchWork({ page }) {
  const counts = await page.evaluateHandle(() => {
    const counts = { draws: 0, tokenActors: 0 };
    document.addEventListener("rk-drawn", () => counts.draws++);
    for (const token of game.scenes.contents.at(-1).tokens) {
      const actor = () => Reflect.get(Object.getPrototypeOf(token), "actor", token);
      Object.defineProperty(token, "actor", { get: () => (counts.tokenActors++, actor()) });
    }
    return counts;
  });
  return () => counts.jsonValue();
}

export const tick = ({ page }, times) =>
  page.evaluate(async (times) => {
    for (let i = 0; i < times; i++) await game.time.advance(1);
  }, times);
