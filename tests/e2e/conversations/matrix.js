import { expect, press } from "../support/table.js";

export const WRENS_PAGE = "JournalEntry.journalWren00001.JournalEntryPage.matrixWren000001";

export const editorOf = ({ page }) => page.locator("form.rk-page-sheet");
export const playWindowOf = ({ page }) => page.locator('.rk-window[id^="referee-kit-conversation-Journal"]');
export const journalOf = ({ page }) => page.locator(".journal-entry");

export const topicField = (editor, n) => editor.getByLabel(`Topic ${n}`, { exact: true });
export const responseField = (editor, n) => editor.getByLabel(`Response ${n}`, { exact: true });
export const answerIn = (play) => play.getByRole("region", { name: "Response" });

export async function editWren(gm) {
  await gm.page.evaluate(
    (uuid) => void foundry.utils.fromUuidSync(uuid).sheet.render({ force: true }),
    WRENS_PAGE,
  );
  await expect(topicField(editorOf(gm), 1)).toBeVisible();
  return editorOf(gm);
}

export async function talkTo(gm, name) {
  await press(await gm.tokenMenu(name), "Talk");
  await expect(answerIn(playWindowOf(gm))).toBeVisible();
  return playWindowOf(gm);
}

/** Types what a player said, and waits for the topic. */
export async function lookUp(play, typed, topic) {
  await play.getByLabel("What did they ask about?").fill(typed);
  await expect(answerIn(play).getByRole("heading")).toHaveText(topic);
}

/** The rows of a matrix as the server has them, in order. */
export function storedRows(table, name) {
  const page = table.world.data.journal.flatMap(({ pages }) => pages).find((one) => one.name === name);
  const { about: _about, ...rows } = page?.system.rows ?? {};
  return Object.values(rows)
    .map((text) => JSON.parse(text).data)
    .sort((a, b) => a.sort - b.sort);
}

/** As the clipboard hands over what was copied in another program. */
export const paste = (field, types) =>
  field.evaluate((element, types) => {
    const clipboardData = new DataTransfer();
    for (const [type, data] of Object.entries(types)) clipboardData.setData(type, data);
    element.focus();
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, types);

export function select(field, words) {
  return field.evaluate((box, words) => {
    box.focus();
    box.setSelectionRange(box.value.indexOf(words), box.value.indexOf(words) + words.length);
  }, words);
}
