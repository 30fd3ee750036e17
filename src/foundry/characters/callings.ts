// What every feature takes a character's class to be: the sheet's, unless somebody has said otherwise.
import * as v from "valibot";
import { CALLINGS, callingsIn, type Calling } from "../../rules/callings.js";
import { wholeNumber } from "../../rules/checked.js";
import { profileOf } from "../rolls/skill-tests.js";
import { defineRecord } from "../storage/record.js";
import { actorRecord } from "../storage/shelves.js";
import { optionsOf } from "../views/options.js";
import { listed, t } from "../words.js";

const careerSchema = v.object({
  calling: v.optional(v.picklist(CALLINGS)),
  /** Or Hit Dice. */
  level: v.optional(wholeNumber(0, 100)),
});
type Career = v.InferOutput<typeof careerSchema>;

export const careerRecord = defineRecord("career", careerSchema);

/** Only what was set by hand. */
export const careerOf = (actor: Actor.Implementation): Career => actorRecord(careerRecord, actor, {}).get();

export const setCareer = (actor: Actor.Implementation, changes: Career): Promise<unknown> =>
  actorRecord(careerRecord, actor, {}).change((career) => ({ ...career, ...changes }));

export function callingsOf(actor: Actor.Implementation): Calling[] {
  const { calling } = careerOf(actor);
  return calling ? [calling] : callingsIn(profileOf(actor).classes);
}

/** For a drop-down, whose value goes to `chooseCalling`. */
export function callingOptions(actor: Actor.Implementation) {
  const nameOf = (calling: string) => t(`Calling.${calling}`);
  const onSheet = listed(callingsIn(profileOf(actor).classes).map(nameOf)) || nameOf("other");
  return optionsOf(["", ...CALLINGS], careerOf(actor).calling ?? "", (calling) =>
    calling ? nameOf(calling) : t("Calling.bySheet", { calling: onSheet }),
  );
}

export const chooseCalling = (actor: Actor.Implementation, value: string): Promise<unknown> =>
  setCareer(actor, { calling: CALLINGS.find((calling) => calling === value) });
