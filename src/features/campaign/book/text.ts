import { LONGEST_TEXT } from "../../../foundry/views/fields.js";
import { t } from "../../../foundry/words.js";
import { Refusal } from "../../../rules/refusal.js";

export function required(typed: string): string {
  if (!typed.trim()) throw new Refusal("campaign.blank");
  if (typed.length > LONGEST_TEXT) throw new Refusal("campaign.tooLong", { limit: LONGEST_TEXT });
  return typed.trim();
}

/** A list that a language file keeps as one string. */
export const wordList = (key: string): string[] => t(key).split("|");
