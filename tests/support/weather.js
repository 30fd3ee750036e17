const vega = (name) => ({
  name,
  path: "vega-seattle-newyork-2012-2015.csv",
  reading: {
    columns: { date: "date", high: "temp_max", low: "temp_min", precipitation: "precipitation" },
    units: "metric",
    place: { column: "location", name },
  },
});

export const REAL_PLACES = [
  {
    name: "Vancouver",
    path: "yvr-vancouver-1998-2017.csv",
    reading: {
      columns: { date: "Date", high: "T_high (C)", low: "T_low (C)", precipitation: "Total Precip (mm)" },
      units: "metric",
    },
  },
  vega("Seattle"),
  vega("New York"),
];

const DAY_MS = 86_400_000;
const mean = (numbers) => numbers.reduce((a, b) => a + b, 0) / numbers.length;

/** A made-up place's records for whole years from 2001, as CSV. */
export function sampleRecords(years = 1) {
  const rows = Array.from({ length: 365 * years }, (_, i) => {
    const high = 14 - 10 * Math.cos((i * 2 * Math.PI) / 365) + 2 * Math.sin(i / 2);
    const date = new Date(Date.UTC(2001, 0, 1 + i)).toISOString().slice(0, 10);
    return `${date},${high.toFixed(1)},${(high - 8).toFixed(1)},${i % 5 < 2 ? "4.5" : "0.0"}`;
  });
  return ["Date,High,Low,Rain", ...rows].join("\n");
}

function statistics(days) {
  const monthly = (valueOf) => {
    const values = Array.from({ length: 12 }, () => []);
    for (const day of days) if (!Number.isNaN(valueOf(day))) values[day.month].push(valueOf(day));
    return values.map(mean);
  };
  const correlation = (valueOf) => {
    const normals = monthly(valueOf);
    const departures = days.map((day) => valueOf(day) - normals[day.month]);
    const products = departures.map((n, i) =>
      days[i + 1]?.day === days[i].day + 1 ? n * departures[i + 1] : NaN,
    );
    return (
      mean(products.filter(Number.isFinite)) / mean(departures.filter(Number.isFinite).map((n) => n * n))
    );
  };
  const temperatures = [({ high }) => high, ({ low }) => low];
  return {
    degrees: temperatures.flatMap(monthly),
    wetPoints: monthly(({ precipitation }) => 100 * Math.sign(precipitation)),
    correlation: [...temperatures, ({ high, low }) => (high + low) / 2].map(correlation),
  };
}

/** The furthest that generated days are from the rows of a CSV, worked out apart from the product. */
export function misfitOf(rows, columns, generated) {
  const real = statistics(
    rows.map((row) => ({
      day: Date.parse(row[columns.date]) / DAY_MS,
      month: new Date(row[columns.date]).getUTCMonth(),
      ...Object.fromEntries(
        ["high", "low", "precipitation"].map((key) => [key, parseFloat(row[columns[key]])]),
      ),
    })),
  );
  const made = statistics(
    generated.map((one, day) => ({ ...one, day, month: new Date((day % 365) * DAY_MS).getUTCMonth() })),
  );
  const worst = (key) => [key, Math.max(...real[key].map((n, i) => Math.abs(n - made[key][i])))];
  return Object.fromEntries(Object.keys(real).map(worst));
}
