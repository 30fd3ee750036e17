// All that `register.ts` loads on first use, under one name so that it stays small.
import { castingFace } from "./necromancy/card.js";
import { reportFace } from "./party/report.js";
import { levyFace } from "./settlements/levy-card.js";

export { carryOutLeftOver } from "./character/changes.js";
export { diaryOf, diaryRecord } from "./character/diary.js";
export { hudActionsFor, openDowntime } from "./character/window.js";
export { writingRecord } from "./grimoire/items.js";
export { languageNotes } from "./languages/notes.js";
export * from "./necromancy/actions.js";
export { tick } from "./party/alarm.js";
export { catchUpAll, passDays, passTime } from "./party/clock.js";
export { downtimePanel } from "./party/panel.js";
export { levyDue } from "./settlements/levy-card.js";
export { settlementFace } from "./settlements/page.js";
export { settlementRow } from "./settlements/rows.js";
export { worldRecordType } from "./world.js";

export const faces = { downtimeReport: reportFace, levy: levyFace, casting: castingFace };
