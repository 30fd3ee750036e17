import { answerIn, journalOf, lookUp, talkTo } from "../../e2e/conversations/matrix.js";
import { type } from "../../e2e/encumbrance/load.js";
import { closeWindow, expect, press, pressAndWait, WREN } from "../support.js";
import { test } from "./play.js";

test("a player passes a conversation's test with a value from their sheet", async ({ table, facts }) => {
  const [gm, ben] = await table.joinAll("gm", "ben");
  const play = await talkTo(gm, WREN);
  await lookUp(play, "the old mill", "Old mill, Mill");
  await pressAndWait(play, "Say");
  await expect(ben.card).toContainText("Lights in it, three nights running.");
  await pressAndWait(play, "Call for it");
  await ben.loadDice(...facts.intimidation.faces);
  await pressAndWait(ben.card, /^Intimidation/);
  if (facts.hasNoValues) await type(ben.window("ask-skill"), "Intimidation bonus", "3");
  await expect(gm.card).toContainText(facts.intimidation.sum);
  await expect(answerIn(play)).toContainText("Passed");
  await pressAndWait(play, "Say");
  await expect(ben.card).toContainText("There's a tunnel under the wheel.");

  await closeWindow(play);
  await press(await gm.sidebar("Journal"), "People of the green");
  await expect(journalOf(gm)).toContainText("Old mill");
});
