// Checks, from the server's writes, that each request was applied at most once, and that none was lost.

const REQUESTS_REMEMBERED = 40;

/** Each record within a write's entry, by its path. A setting's text is itself stored as JSON. */
function recordsIn(value, path = "") {
  if (typeof value === "string" && value.startsWith('"{')) return recordsIn(JSON.parse(value), path);
  if (typeof value === "string") return value.startsWith('{"version":') ? [[path, JSON.parse(value)]] : [];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => recordsIn(inner, `${path}.${key}`));
}

/** Returns what is wrong. */
export function audit(writes) {
  const faults = [];
  const histories = new Map();
  /** A card keeps its id when it is brought down into a new message. */
  const cards = new Map();

  for (const { action, parentUuid, entries } of writes.filter(({ action }) => action !== "delete")) {
    for (const entry of entries) {
      const card = action === "create" && entry.flags?.["referee-kit"]?.id;
      if (card) cards.set(entry._id, card);
      for (const [path, { requests = [] }] of recordsIn(entry)) {
        const key = `${parentUuid ?? ""} ${cards.get(entry._id) ?? entry._id}${path}`;
        const history = histories.get(key) ?? [];
        histories.set(key, history);
        const isAsWritten = () => history.slice(-REQUESTS_REMEMBERED).join() === requests.join();
        if (isAsWritten()) continue;
        const id = requests.at(-1);
        const isRepeat = history.includes(id);
        history.push(id);
        if (isAsWritten() && !isRepeat) continue;
        faults.push(`A write to ${key} ${isRepeat ? "repeats or rolls back" : "loses"} a request.`);
        histories.set(key, requests);
      }
    }
  }
  return faults;
}
