/** Makes every word half as long again, as a translation might. */
export const longer = (text) =>
  text.replace(/\{[^}]*\}|<[^>]*>|(\p{L}+)/gu, (all, word) =>
    word ? word + word.slice(-Math.ceil(word.length / 2)).toLowerCase() : all,
  );

/** From the next time that the page loads. */
export async function lengthenStrings(page) {
  await page.route("**/referee-kit/lang/en.json", async (route) => {
    const text = await (await route.fetch()).text();
    const json = JSON.parse(text, (_, value) => (typeof value === "string" ? longer(value) : value));
    await route.fulfill({ json });
  });
}
