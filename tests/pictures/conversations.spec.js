import { answerIn, editWren, lookUp, responseField, talkTo } from "../e2e/conversations/matrix.js";
import { closeWindow, expect, press, pressAndWait, test, WREN } from "../e2e/support/table.js";
import { picture } from "./picture.js";

test("conversations", async ({ table }) => {
  const gm = await table.join("gm");
  const play = await talkTo(gm, WREN);
  await pressAndWait(play, "Say");
  await press(answerIn(play), "captain");
  await pressAndWait(play, "Say");
  await lookUp(play, "mil", "Old mill, Mill");
  await picture(play, "conversations-play");
  await closeWindow(play);
  await closeWindow(gm.window("conversation-missed"));

  const editor = await editWren(gm);
  await responseField(editor, 8).click();
  await expect(editor.getByRole("list", { name: "Ways to Tunnel" })).toBeVisible();
  await picture(editor, "conversations-editor");
  await pressAndWait(editor, "Web");
  await picture(editor, "conversations-web");
});
