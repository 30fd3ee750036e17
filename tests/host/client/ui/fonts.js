/** A game system's own fonts. Evidence: `FontFamilyDefinition` in `client/config.d.mts`. */
export function addFonts() {
  for (const [family, { fonts }] of Object.entries(CONFIG.fontDefinitions))
    for (const { urls, ...descriptors } of fonts)
      document.fonts.add(new FontFace(family, urls.map((url) => `url("${url}")`).join(), descriptors));
}
