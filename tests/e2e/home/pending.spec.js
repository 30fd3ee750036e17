import { expect, GRUB, MIRA, pressAndWait, storedActor, test } from "../support/table.js";

test("a pending effect on a player's character is not carried out @once", async ({ table }) => {
  const hitPoints = () => storedActor(table, GRUB).system.attributes.hp.value;
  const before = hitPoints();
  const data = { actor: `Actor.${storedActor(table, GRUB)._id}`, value: 5, temporary: 0 };
  const typed = JSON.stringify({ version: 1, data: {}, pending: [{ id: "one", kind: "hitPoints", data }] });
  storedActor(table, MIRA).flags["referee-kit"] = { typed };

  // A request waits for the new referee to finish what was left.
  const home = await (await table.join("gm")).home("Party");
  await pressAndWait(home, "Start a new game night");
  await expect(home).toContainText(/night 2/i);
  expect(hitPoints()).toBe(before);
});
