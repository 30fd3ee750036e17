/** @param {object} data */
const record = (data) => JSON.stringify({ version: 1, data });

/**
 * A matrix page from its name, on the first line, and a line of `topic⇥response` for each row.
 * @type {(id: string, text: string, actor?: string | null) => import("../../tools/build/packs.js").PackDocument}
 */
export function matrixPage(_id, text, actor = null) {
  const [name, ...lines] = text.split("\n");
  const rows = lines.map((line, sort) => {
    const [topic, written = ""] = line.split("\t");
    const response = written.replace(" [essential]", "");
    return [`topic${sort}`, record({ topic, response, essential: response !== written, sort })];
  });
  const about = record({ actor, name: "" });
  return {
    _id,
    name,
    type: "referee-kit.matrix",
    system: { rows: { ...Object.fromEntries(rows), about }, state: "" },
  };
}

/** @type {import("../../tools/build/packs.js").PackSource} */
export default (t) => [
  {
    _id: "rkConversations0",
    name: t("Conversations.examples.entry"),
    pages: ["sexton", "clerk"].map((who, sort) => ({
      ...matrixPage(`rkMatrix${who}`.padEnd(16, "0"), t(`Conversations.examples.${who}`)),
      sort,
    })),
  },
];
