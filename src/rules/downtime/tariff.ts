import * as v from "valibot";

const upTo = (most: number, usual: number) =>
  v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(most)), usual);

/** The costs and times that the GM can edit. Those of spells and training are for each level. */
export const tariffSchema = v.object({
  copyGold: upTo(1e6, 100),
  copyDays: upTo(1000, 1),
  scribeGold: upTo(1e6, 500),
  scribeDays: upTo(1000, 1),
  researchGold: upTo(1e6, 1000),
  researchDays: upTo(1000, 14),
  researchFailure: upTo(100, 15),
  trainGold: upTo(1e6, 1000),
  trainDays: upTo(1000, 7),
  selfTrainDays: upTo(1000, 7),
  languageGold: upTo(1e6, 0),
  languageDays: upTo(1000, 7),
  languageSuccesses: upTo(100, 3),
  restHours: upTo(24, 8),
  sunriseHour: upTo(23, 6),
});
export type Tariff = v.InferOutput<typeof tariffSchema>;

export const USUAL_TARIFF: Tariff = v.parse(tariffSchema, {});
