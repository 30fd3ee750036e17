// By kind of card, each loaded when the first of its kind is drawn.
export const offer = async () => (await import("./achievements/offer.js")).offerFace;
export const check = async () => (await import("./checks/card.js")).checkFace;
export const stealth = async () => (await import("./stealth/card.js")).stealthFace;
export const attack = async () => (await import("./combat/card.js")).attackFace;
