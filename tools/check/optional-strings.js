/**
 * Keys under `REFKIT` that the types allow and that need no string. Even here, a string that is misspelt fails as
 * unused, unless its key is known only at run time.
 */
export const OPTIONAL_STRINGS = [
  // The code asks whether they exist.
  "Backup.part.*",
  "Contests.presetHint.*",
  "*.field.*.hint",
  // A condition that the compiler does not follow rules them out.
  "Conversations.hearing.unheard",
  "Downtime.death.animate.resisted",
  "Feature.home.*",
  "Gunfight.other.*",
  "Gunfight.score",
  "Load.hurried.combat",
  "Table.inspiration.*.when",
  "Term.animateResisted",
  "War.status.running",
  ...["rolling", "refused", "waived", "asked"].map((status) => `Table.stealth.meaning.${status}`),
  // The type is wider than what occurs.
  "*.field.*.easy",
  "Campaign.journal.brief",
  ...["region", "contact", "night"].flatMap((kind) => [`Campaign.empty.${kind}`, `Campaign.new.${kind}`]),
  "SelfCheck.*.name",
  ..."still breeze freezing cold cool mild warm hot dry flurries drizzle"
    .split(" ")
    .map((is) => `Weather.is.${is}`),
  ..."rain high low wind spread swing".split(" ").map((column) => `Weather.unit.${column}`),
];
