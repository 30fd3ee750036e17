import type { TokenChoice } from "./registries.js";

/** The canvas can be switched off, and there may be no scene. */
export const selectedTokens = (): TokenDocument.Implementation[] =>
  canvas.ready ? (canvas.tokens?.controlled ?? []).map((token) => token.document) : [];

export const targetedTokens = (): TokenDocument.Implementation[] =>
  [...game.user.targets].map((token) => token.document);

export const choiceAround = (token: TokenDocument.Implementation): TokenChoice => ({
  token,
  selected: [...new Set([token, ...selectedTokens()])],
  targets: targetedTokens(),
});
