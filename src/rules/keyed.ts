// Collections kept by id, which is how the kit stores them.

export const without = <Value>(rows: Record<string, Value>, id: string | undefined): Record<string, Value> =>
  Object.fromEntries(Object.entries(rows).filter(([key]) => key !== id));
