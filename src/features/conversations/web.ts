// The web of topics: a column for each step from the greeting.
import { forceCollide, forceLink, forceSimulation, forceY } from "d3-force";
import { t } from "../../foundry/words.js";
import { nearest, reachOf, sureLinks, waysTo } from "../../rules/conversation/checks.js";
import type { Topic } from "../../rules/conversation/matrix.js";
import { greetingOf, spread } from "../../rules/conversation/routes.js";
import { nameOf } from "./show.js";
import type { Standing } from "./store.js";

const MOST_DRAWN = 100;
const NODE = { width: 104, height: 28 };
const [COLUMN, ROW, MARGIN] = [148, 46, 12];

interface Place {
  id: string;
  column: number;
  fx: number;
  y: number;
}

/** Whatever the first topic does not lead to starts again from the left. */
function layOut(topics: Topic[]): Map<string, Place> {
  const byId = new Map(topics.map((topic) => [topic.id, topic]));
  const places = new Map<string, Place>();
  const onward = (id: string) => byId.get(id)!.links.filter((to) => byId.has(to) && !places.has(to));
  const heights: number[] = [];
  for (const { id: start } of [greetingOf({ topics }) ?? [], topics].flat()) {
    for (const [id, before] of places.has(start) ? [] : spread([start], onward)) {
      const column = before === undefined ? 0 : places.get(before)!.column + 1;
      heights[column] = (heights[column] ?? 0) + 1;
      places.set(id, { id, column, fx: column * COLUMN, y: heights[column] * ROW });
    }
  }
  const nodes = [...places.values()];
  const links = topics.flatMap(({ id, links }) =>
    links.flatMap((to) => (byId.has(to) ? [{ source: places.get(id)!, target: places.get(to)! }] : [])),
  );
  // Links pull topics level with each other, which untangles them.
  forceSimulation(nodes)
    .stop()
    .force("links", forceLink(links).distance(COLUMN))
    .force("apart", forceCollide(ROW / 2))
    .force("together", forceY(0).strength(0.02))
    .tick(40);
  const lowest: number[] = [];
  const top = Math.min(...nodes.map(({ y }) => y));
  for (const node of nodes.sort((a, b) => a.y - b.y))
    lowest[node.column] = node.y = Math.round(Math.max(node.y - top, (lowest[node.column] ?? -ROW) + ROW));
  return places;
}

/** From the right of one topic to the left of the next, or between their near sides if the link leads back. */
function curve(from: Place, to: Place): string {
  const isOnward = to.column > from.column;
  const isLevel = to.column === from.column;
  const [x1, x2] = [from.fx + (isOnward || isLevel ? NODE.width : 0), to.fx + (isOnward ? 0 : NODE.width)];
  const [y1, y2] = [from, to].map(({ y }) => y + NODE.height / 2 + (isOnward ? 0 : 6));
  const bend = isLevel ? x1 + 24 : (x1 + x2) / 2;
  return `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}`;
}

export function webContext({ matrix, progress }: Standing, chosen: string | undefined) {
  const all = matrix();
  const topics = nearest(all, chosen ?? greetingOf(all)?.id ?? all.topics[0]!.id, MOST_DRAWN);
  const [places, reach] = [layOut(topics), reachOf(all)];
  const ways = chosen ? waysTo(all, chosen) : [];
  const onWay = new Set(
    ways.flatMap(({ steps }) => steps.slice(1).map(({ id }, i) => `${steps[i]!.id} ${id}`)),
  );
  const nodes = topics.map((topic) => {
    const { id, essential, links } = topic;
    const hearing = progress.hearing(id);
    const marks = [
      essential && { icon: "fa-star", text: t("Conversations.essential") },
      reach?.isGated(id) && { icon: "fa-lock", text: t("Conversations.web.gated") },
      hearing !== "unheard" && {
        icon: hearing === "heard" ? "fa-check" : "fa-ellipsis",
        text: t(`Conversations.hearing.${hearing}`),
      },
    ].filter(Boolean);
    const leadsTo = topics
      .filter((other) => links.includes(other.id))
      .map(nameOf)
      .join("; ");
    const { fx, y } = places.get(id)!;
    return {
      id,
      name: nameOf(topic),
      marks,
      leadsTo,
      isChosen: id === chosen,
      isHeard: hearing === "heard",
      x: fx + MARGIN,
      y: y + MARGIN,
    };
  });
  const lines = topics.flatMap((topic) =>
    topic.links
      .filter((to) => places.has(to))
      .map((to) => ({
        path: curve(places.get(topic.id)!, places.get(to)!),
        isGated: !sureLinks(topic).includes(to),
        isOnWay: onWay.has(`${topic.id} ${to}`),
      })),
  );
  return {
    nodes,
    lines,
    margin: MARGIN,
    width: Math.max(...nodes.map(({ x }) => x)) + COLUMN,
    height: Math.max(...nodes.map(({ y }) => y)) + ROW,
    partial: topics.length < all.topics.length && t("Conversations.web.nearest", { count: topics.length }),
  };
}
