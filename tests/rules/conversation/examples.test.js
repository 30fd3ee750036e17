import { expect, test } from "vitest";
import strings from "../../../lang/en/conversations.examples.json";
import { problemsOf } from "../../../src/rules/conversation/checks.js";
import { parseMatrix } from "../../../src/rules/conversation/read.js";

test.each(["sexton", "clerk"])("no roll can keep an essential of the %s from the party", (who) => {
  const matrix = parseMatrix(strings.REFKIT.Conversations.examples[who]);
  expect(matrix.unread).toEqual([]);
  expect(matrix.topics.filter(({ essential }) => essential)).toHaveLength(2);
  const faults = problemsOf(matrix).filter(
    ({ kind, topic }) => kind !== "orphan" || matrix.topics.find(({ id }) => id === topic).essential,
  );
  expect(faults).toEqual([]);
});
