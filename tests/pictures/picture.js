import { join } from "node:path";

/** Saves a page, a window or a card as `docs/pictures/<name>.png`. */
export async function picture(subject, name, options) {
  const page = subject.page?.() ?? subject;
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.querySelector("#notifications").replaceChildren());
  await subject.screenshot({
    path: join(import.meta.dirname, `../../docs/pictures/${name}.png`),
    caret: "hide",
    ...options,
  });
}
