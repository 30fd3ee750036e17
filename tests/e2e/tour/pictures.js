import { join } from "node:path";

/** With a folder in `TOUR_PICTURES`, the tour keeps the usual strings and saves two pictures of each stop there. */
export const PICTURES = process.env.TOUR_PICTURES;

let taken = 0;

/** In light as it opens, or in dark with whatever scrolls at its end. */
export async function picture(name, frame, theme) {
  await frame.page().mouse.move(0, 0);
  await frame.evaluate((element, theme) => {
    document.querySelector("#notifications").replaceChildren();
    document.body.classList.remove("theme-light", "theme-dark");
    document.body.classList.add(`theme-${theme}`);
    for (const box of element.querySelectorAll("*"))
      if (/auto|scroll/.test(getComputedStyle(box).overflowY))
        box.scrollTop = theme === "dark" ? box.scrollHeight : 0;
  }, theme);
  if (theme === "light") taken++;
  const file = `${String(taken).padStart(3, "0")} ${name} ${theme}.png`.replace(/[^\w.]+/g, "-");
  await frame.screenshot({ path: join(PICTURES, file), caret: "hide" });
}
