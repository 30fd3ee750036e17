import { makeChange } from "../../../foundry/changes/index.js";
import { switchableFeatures, switchFeature } from "../../../foundry/features.js";
import { template } from "../../../foundry/module.js";
import { notify } from "../../../foundry/notices.js";
import { addPlainCopy } from "../../../foundry/pages/open.js";
import type { View } from "../../../foundry/views/view.js";
import { counting, listed, t } from "../../../foundry/words.js";
import { Refusal } from "../../../rules/refusal.js";
import { downloadBackup, kitPages } from "./collect.js";
import { LARGEST_BACKUP_MB, readBackup, textOfBackup, type Backup } from "./format.js";
import { restore, strays } from "./restore.js";

/** Read, and waiting for the GM's word. */
let chosen: Backup | undefined;
/** Pages that the last preparation to uninstall could not convert. */
let unconverted: string[] = [];

async function choose(input: HTMLInputElement): Promise<void> {
  const [file] = input.files ?? [];
  chosen = undefined;
  if (!file) return;
  if (file.size > LARGEST_BACKUP_MB * 1e6) throw new Refusal("backup.tooLarge", { limit: LARGEST_BACKUP_MB });
  chosen = readBackup(textOfBackup(await file.arrayBuffer()));
}

/** Each page goes only once its plain twin exists. One that cannot be read stays. */
async function prepareToUninstall(): Promise<void> {
  downloadBackup();
  unconverted = [];
  for (const page of kitPages()) {
    try {
      await makeChange([page], async (change) => {
        await addPlainCopy(page, page.name, change);
        await change.delete([page]);
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unconverted.push(`${page.name}: ${error.message}`);
    }
  }
  for (const { id } of switchableFeatures()) await switchFeature(id, false);
  if (unconverted.length === 0) notify("info", t("Backup.prepared"));
}

function previewOf(backup: Backup) {
  const missing = strays(backup);
  return {
    holds: t("Backup.holds", {
      pages: counting("Backup.pages", backup.entries.flatMap(({ pages }) => pages).length),
      cards: counting("Backup.cards", backup.cards.length),
      others: counting("Backup.others", backup.flagged.length),
    }),
    otherSystem: backup.system !== game.system.id && t("Backup.otherSystem", { system: backup.system }),
    missing: missing.length > 0 && t("Backup.missing", { names: listed([...new Set(missing)]) }),
  };
}

export const backupPanel: View = {
  key: "backup-panel",
  templates: [template("home/backup")],
  context: () => ({
    preview: chosen && previewOf(chosen),
    pages: counting("Backup.pages", kitPages().length),
    unconverted,
  }),
  actions: {
    download: downloadBackup,
    choose: ({ target }) => choose(target as HTMLInputElement),
    cancel: () => (chosen = undefined),
    async restore() {
      if (!chosen) return;
      downloadBackup();
      await restore(chosen);
      chosen = undefined;
      notify("info", t("Backup.restored"));
    },
    prepareToUninstall,
  },
};
