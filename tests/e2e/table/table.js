import { expect, press, pressAndWait } from "../support/table.js";

/** Switches the feature on with these options, as its settings would. */
export async function switchOnWith(gm, data) {
  const text = JSON.stringify({ version: 1, data });
  await gm.page.evaluate(
    async (text) => void (await game.settings.set("referee-kit", "tableOptions", text)),
    text,
  );
  await gm.switchOn("table");
}

export const moveToken = (gm, name, x, y) =>
  gm.page.evaluate(
    ([name, x, y]) => canvas.scene.tokens.find((token) => token.name === name).update({ x, y }),
    [name, x, y],
  );

/** Picks something from a token's menu that posts a card, and waits for the card. */
export async function post(seat, token, action) {
  const before = await seat.messages.count();
  await press(await seat.tokenMenu(token), action);
  await expect(seat.messages).toHaveCount(before + 1);
}

/** Opens a check's window, lets `prepare` fill it in, and rolls these faces. */
export async function check(seat, token, action, faces = [], prepare) {
  const before = await seat.messages.count();
  await press(await seat.tokenMenu(token), action);
  const window = seat.window("check");
  await prepare?.(window);
  await seat.loadDice(...faces);
  await press(window, /^(Roll|Search)$/);
  await expect(window).toHaveCount(0);
  await expect(seat.messages).toHaveCount(before + 1);
}

export async function roll(seat, button, ...faces) {
  await seat.loadDice(...faces);
  await pressAndWait(seat.card, button);
}
