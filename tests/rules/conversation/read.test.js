import { csvParseRows } from "d3-dsv";
import fc from "fast-check";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseMatrix, readText } from "../../../src/rules/conversation/read.js";
import { routeTo } from "../../../src/rules/conversation/routes.js";
import { toCsv, toMarkdown } from "../../../src/rules/conversation/write.js";
import { hasSharedData, sharedFile } from "../../support/shared-data.js";

const rowsOf = (text) => readText(text).rows.map(({ topic, response }) => [topic, response]);

describe.skipIf(!hasSharedData)("the ferryman", () => {
  const read = (name) => parseMatrix(readFileSync(sharedFile("matrices", name), "utf8"));

  test.each(["ferryman-bullets.txt", "ferryman-excel.csv", "ferryman.md"])(
    "%s is the same matrix",
    (name) => {
      expect(read(name).topics).toEqual(read("ferryman.tsv").topics);
      expect(read(name).unread).toEqual([]);
    },
  );

  test("its links, cues, tests and routes", () => {
    const matrix = read("ferryman.tsv");
    expect(Object.fromEntries(matrix.topics.map(({ id, links }) => [id, links]))).toEqual({
      greeting: ["ferry", "fog"],
      ferry: ["passenger"],
      "pay-you-question": [],
      "pay-you-bribe": ["ferry"],
      fog: [],
      passenger: ["the-crypt"],
      "the-crypt": [],
      eels: [],
    });
    expect(matrix.topics[3]).toMatchObject({
      cues: ["spits over the rail"],
      tests: [{ skills: ["Haggle", "Charm"], difficulty: 14 }],
    });
    expect(routeTo(matrix, "the-crypt")).toEqual(["greeting", "ferry", "passenger", "the-crypt"]);
    expect([routeTo(matrix, "greeting"), routeTo(matrix, "eels")]).toEqual([["greeting"], null]);
  });
});

const ROWS = [
  ["Mill, Wheel", '"Not a word," she said – twice; then left.'],
  ["Flour", "Dear, this year - very dear."],
];
const laidOut = (before, between, after = "") =>
  ROWS.map((row) => before + row.join(between) + after).join("\r\n");
const quoted = (separator) =>
  ROWS.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)).join("\n");

test.each([
  ["tabs", laidOut("", "\t")],
  ["tabs under a title with a dash in it", `Anna – the miller\n\n${laidOut("", "\t")}`],
  ["an empty first column and padding", laidOut("\t", " \t ", "\t\t")],
  ["Word's bullets", laidOut("o\t", "\u00a0–\u00a0")],
  ["Word's bullets, with spaces", laidOut("o\u00a0\u00a0 ", " - ")],
  ["symbol bullets before a tab table", laidOut("\uf0b7\t", "\t")],
  ["a numbered list under a heading", `# Anna\n${laidOut("1. ", " — ")}`],
  ["a code fence", `\`\`\`tsv\n${laidOut("", "\t")}\n\`\`\``],
  [
    "a list that went through a spreadsheet",
    ROWS.map((row) => `•,"${row.join(" – ").replaceAll('"', '""')}"`).join("\n"),
  ],
  ["no bullets", laidOut("", " – ")],
  ["commas", quoted(",")],
  ["semicolons with a header", `sep=;\nTOPIC;NPC's response\n${quoted(";")}\n;\n`],
  ["Markdown", `| Topic | Response |\n|:--|--:|\n${laidOut("| ", " | ", " |")}`],
  ["Markdown with no frame", `Topic | Response\n--- | ---\n${laidOut("", " | ")}`],
  ["columns the other way round", `Answer\tTopic\n${ROWS.map(([a, b]) => `${b}\t${a}`).join("\n")}`],
])("reads %s", (_, text) => expect(rowsOf(text)).toEqual(ROWS));

test("with no header, the greeting shows which column is which", () => {
  const rows = [
    ["greeting", "Hello."],
    ["Rats", "None."],
  ];
  expect(rowsOf("Hello.\tgreeting\nNone.\tRats")).toEqual(rows);
  expect(rowsOf("1\tgreeting\tHello.\n2\tRats\tNone.")).toEqual(rows);
});

test("a row that cannot be read is named and kept", () => {
  const { topics, unread } = parseMatrix(
    "Mill\tOld.\nshe hums a lot\nFlour\t\n\tAsk the baker.\nRats\tNone.",
  );
  expect(topics.map(({ id }) => id)).toEqual(["mill", "rats"]);
  expect(unread).toMatchObject([
    { line: 2, response: "she hums a lot" },
    { line: 3, topic: "Flour" },
    { line: 4, response: "Ask the baker." },
  ]);
});

test("commas that nobody quoted stay in the response, and a further column becomes a note", () => {
  expect(rowsOf("Mill,Old, but sound.\nRats,None.")[0]).toEqual(["Mill", "Old, but sound."]);
  expect(rowsOf("Topic,Response,Truth\nRats,None.,Hundreds")).toEqual([["Rats", "None. [Hundreds]"]]);
});

test("refuses too much, and what is not text", () => {
  expect(() => parseMatrix("a\tb\n".repeat(5001))).toThrow(/tooMany/);
  expect(parseMatrix("a\tb\n".repeat(5000)).topics).toHaveLength(5000);
  expect(() => parseMatrix("Jo\uFFFDl\tHello")).toThrow(/notText/);
  expect(() => parseMatrix(7)).toThrow(/badInput/);
});

const BITS = [..."ab é,;|\"'=+-@\\<([)]\n\t", " – ", "[[a|b]]", "<br>", "[lie]", "o ", "---"];
const scrawl = fc.array(fc.constantFrom(...BITS), { maxLength: 12 }).map((bits) => bits.join(""));
const row = fc.record({
  topic: scrawl.map((text) => text.replace(/[\s[\]]+/g, " ").trim()),
  response: scrawl.map((text) => text.trim()),
  essential: fc.boolean(),
});

test("any rows read back the same from CSV and from Markdown, and no cell is a formula", () => {
  const rows = fc.array(
    row.filter(({ topic, response }) => topic || response),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(rows, (written) => {
      expect(readText(toCsv(written)).rows).toMatchObject(written);
      expect(readText(toMarkdown("Anna", written))).toMatchObject({ above: ["Anna"], rows: written });
      for (const cell of csvParseRows(toCsv(written)).flat()) expect(cell).not.toMatch(/^\s*[-=+@]/);
    }),
    { numRuns: 300 },
  );
});

test("any text at all gives a matrix whose links lead to other topics of its own", () => {
  fc.assert(
    fc.property(fc.array(scrawl), (lines) => {
      const { topics } = parseMatrix(lines.join("\n"));
      const ids = topics.map(({ id }) => id);
      expect(new Set(ids).size).toBe(ids.length);
      for (const { id, links, pieces, response } of topics) {
        expect(links.filter((to) => to === id || !ids.includes(to))).toEqual([]);
        expect(pieces.map(({ start, end }) => response.slice(start, end)).join("")).toBe(response);
      }
    }),
  );
});
