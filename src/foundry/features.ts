import { Refusal } from "../rules/refusal.js";
import { registerSetting, setting } from "./settings.js";
import { t } from "./words.js";

export interface Feature {
  /** Its name and hint are `REFKIT.Feature.<id>.name` and `.hint`. */
  id: string;
  /** Whether it is on in a new world. The kit's own frame cannot be switched off. */
  starts: "on" | "off" | "always";
  /** Runs during `init`, on or off, so that stored cards and pages open. It only fills registries. */
  register(): void;
  /** Its actions for macros, as `api.<id>`. */
  api?: object;
}

const features = new Map<string, Feature>();
const switchOf = (id: string) => setting(`feature-${id}`);

export function startFeature(feature: Feature): void {
  features.set(feature.id, feature);
  registerSetting(`feature-${feature.id}`);
  feature.register();
}

export const switchableFeatures = (): Feature[] =>
  [...features.values()].filter(({ starts }) => starts !== "always");

export const isOn = (id: string): boolean => (switchOf(id).get() || features.get(id)?.starts) !== "off";

export const switchFeature = (id: string, on: boolean) => switchOf(id).set(on ? "on" : "off");

export function requireOn(id: string): void {
  if (!isOn(id)) throw new Refusal("featureOff", { feature: t(`Feature.${id}.name`) });
}
