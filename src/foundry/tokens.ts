import { valueAt } from "../systems/paths.js";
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

/**
 * An unlinked token's actor is its own. Asking a token for its actor builds one, so `wanted` can first look at the
 * source of what the token changes.
 */
export const unlinkedActors = (wanted: (delta: unknown) => unknown = () => true): Actor.Implementation[] =>
  game.scenes.contents
    .flatMap(({ tokens }) => tokens.contents)
    .flatMap((token) =>
      !token.actorLink && wanted(valueAt(token, "_source.delta")) ? (token.actor ?? []) : [],
    );
