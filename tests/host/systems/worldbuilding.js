// Evidence: foundryvtt/worldbuilding 0.8.2, template.json and module/actor.js. It derives nothing.
import { defaultsFrom } from "./support.js";

const ACTORS = {
  character: {
    biography: "",
    health: { value: 10, min: 0, max: 10 },
    power: { value: 5, min: 0, max: 5 },
    attributes: {},
    groups: {},
  },
};
const ITEMS = { item: { description: "", quantity: 1, weight: 0, attributes: {}, groups: {} } };

export const worldbuilding = {
  id: "worldbuilding",
  title: "Simple World-Building",
  version: "0.8.2",
  actorTypes: Object.keys(ACTORS),
  settings: {},
  withDefaults: defaultsFrom(ACTORS, ITEMS),
  prepare() {},
};
