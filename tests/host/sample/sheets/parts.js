import { ABILITIES, byKey } from "../../systems/support.js";

export const scoresOf = ({ scores }, make) => byKey(ABILITIES, (key, index) => make(scores[index], key));
export const item = (name, type, system) => ({ name, type, system });
export const slug = (name) => name.toLowerCase().replaceAll(" ", "");
export const belongings = ({ weapons, armour, gear }) => [...weapons, ...armour, ...gear];
