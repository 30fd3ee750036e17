import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { factsOf } from "../host/systems/facts.js";
import { liveActor, SYSTEMS } from "../host/systems/index.js";
import { CHARACTERS, recordingOf } from "../real/characters/index.js";

describe.each(Object.keys(CHARACTERS))("our imitation of %s", (id) => {
  const recorded = JSON.parse(readFileSync(recordingOf(id), "utf8"));

  test("has the real one's usual settings", () => {
    expect(SYSTEMS[id].settings).toMatchObject(recorded.settings);
  });

  // A character with no recording needs `npm run test:systems -- <folder> recordings --update-snapshots`.
  test.each(CHARACTERS[id])("derives for $source.name what the real one does", ({ source, settings }) => {
    expect(factsOf(id, liveActor(id, source, settings))).toEqual(recorded.facts[source.name]);
  });
});
