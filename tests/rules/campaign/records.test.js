import { csvParse, dsvFormat } from "d3-dsv";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { almanac, firstEra } from "../../../src/rules/campaign/weather/almanac.js";
import { replayOf } from "../../../src/rules/campaign/weather/borrow.js";
import { orderOf, readDate } from "../../../src/rules/campaign/weather/dates.js";
import { climateOf, fitClimate } from "../../../src/rules/campaign/weather/fit.js";
import { chanceAt, generateWeather, plainYears } from "../../../src/rules/campaign/weather/generate.js";
import { guessColumns, guessUnits } from "../../../src/rules/campaign/weather/guess.js";
import { readRecords } from "../../../src/rules/campaign/weather/records.js";
import { readDelimited } from "../../../src/rules/delimited.js";
import { misfitOf, REAL_PLACES, sampleRecords } from "../../support/weather.js";
import { hasSharedData, sharedFile } from "../../support/shared-data.js";

const columns = { date: "Date", high: "High", low: "Low", precipitation: "Rain" };
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const metric = { columns, units: "metric" };
const read = (text, reading = metric) => readRecords(readDelimited(text).rows, reading);
const codeOf = (work) => {
  try {
    work();
  } catch (error) {
    return error.code;
  }
};

describe("our own records, laid out as weather services do", () => {
  const days = csvParse(sampleRecords(2)).map((row) => [row.Date, +row.High, +row.Low, +row.Rain]);
  const table = (header, line) => [header, ...days.flatMap((day) => line(...day))].join("\n");
  const fahrenheit = (degrees) => (degrees * 1.8 + 32).toFixed(1);
  const padded = (...cells) => cells.map((cell) => String(cell).padStart(8)).join(";");
  const twoPlaces = table("location,date,precipitation,temp_max,temp_min,wind", (date, high, low, rain) => [
    ["Harbour", date, rain, high, low, 3].join(),
    ["Pass", date, 0, -5, -9, 8].join(),
  ]);

  test.each([
    [
      "with a mean, and rain apart from the total",
      table(
        "Date,Year,T_mean (C),T_high (C),T_low (C),Rain (mm),Snow (cm),Total Precip (mm)",
        (date, high, low, rain) =>
          [date, date.slice(0, 4), (high - 4).toFixed(1), high, low, rain / 2, rain / 2, rain].join(),
      ),
      ["Date", "T_high (C)", "T_low (C)", "Total Precip (mm)"],
      "metric",
    ],
    [
      "padded, with codes for names",
      table("STATIONS_ID;MESS_DATUM;  FX; RSK; TMK; TXK; TNK;eor", (date, high, low, rain) =>
        padded(7, date.replaceAll("-", ""), -999, rain, (high - 4).toFixed(1), high, low, "eor"),
      ),
      ["MESS_DATUM", "TXK", "TNK", "RSK"],
      "metric",
    ],
    [
      "in °F and inches, beside the records",
      table(
        "date,actual_min_temp,actual_max_temp,record_min_temp,record_max_temp,actual_precipitation,record_precipitation",
        (date, high, low, rain) =>
          [
            date.replaceAll("-0", "-"),
            fahrenheit(low),
            fahrenheit(high),
            2,
            104,
            (rain / 25.4).toFixed(3),
            2.5,
          ].join(),
      ),
      ["date", "actual_max_temp", "actual_min_temp", "actual_precipitation"],
      "imperial",
    ],
    ["for two places", twoPlaces, ["date", "temp_max", "temp_min", "precipitation"], "metric", "Harbour"],
  ])("%s", (_, text, expected, units, name) => {
    const { rows } = readDelimited(text);
    const guess = guessColumns(rows);
    expect(Object.values(guess.columns)).toEqual(expected);
    expect(guessUnits(rows, guess.columns)).toEqual({ units, rainUnits: units });
    expect(guess.places?.names).toEqual(name && [name, "Pass"]);
    const { months } = fitClimate(text, {
      columns: guess.columns,
      units,
      place: name && { column: "location", name },
    });
    const highs = days.filter(([date]) => date.slice(5, 7) === "01").map(([, high]) => high);
    expect(months[0].high).toBeCloseTo(highs.reduce((a, b) => a + b) / highs.length, 0);
  });

  test("two places are never blended", () => {
    expect(codeOf(() => fitClimate(twoPlaces, { ...REAL_PLACES[1].reading, place: undefined }))).toBe(
      "weather.twice",
    );
  });
});

describe.skipIf(!hasSharedData)("real records", () => {
  const file = (name) => readFileSync(sharedFile("weather", name), "utf8");

  test.each(REAL_PLACES)("200 years fitted to $name meet the bounds", ({ name, path, reading }) => {
    const climate = fitClimate(file(path), reading);
    const rows = csvParse(file(path)).filter((row) => !reading.place || row.location === name);
    const misfit = misfitOf(rows, reading.columns, generateWeather({ climate, days: 200 * 365, seed: 7 }));
    expect(misfit.degrees).toBeLessThan(1);
    expect(misfit.wetPoints).toBeLessThan(4);
    expect(misfit.correlation).toBeLessThan(0.1);
  });

  test.each([
    ["yvr-vancouver-1998-2017.csv", ["Date", "T_high (C)", "T_low (C)", "Total Precip (mm)"], "metric"],
    ["vega-seattle-newyork-2012-2015.csv", ["date", "temp_max", "temp_min", "precipitation"], "metric"],
    ["dwd-garmisch-2017-2019.txt", ["MESS_DATUM", "TXK", "TNK", "RSK"], "metric"],
    [
      "fivethirtyeight-phoenix-2014-2015.csv",
      ["date", "actual_max_temp", "actual_min_temp", "actual_precipitation"],
      "imperial",
    ],
  ])("the columns and units of %s are found", (name, expected, units) => {
    const { rows } = readDelimited(file(name));
    const guess = guessColumns(rows);
    expect(Object.values(guess.columns)).toEqual(expected);
    expect(guessUnits(rows, guess.columns)).toEqual({ units, rainUnits: units });
    expect(guess.places?.names).toEqual(name.startsWith("vega") ? ["Seattle", "New York"] : undefined);
  });

  test("two places are never blended", () => {
    const { path, reading } = REAL_PLACES[1];
    expect(codeOf(() => fitClimate(file(path), { ...reading, place: undefined }))).toBe("weather.twice");
  });

  test("Garmisch's January is the mean of its readings", () => {
    const text = file("dwd-garmisch-2017-2019.txt");
    const january = dsvFormat(";")
      .parseRows(text)
      .filter((row) => row[1].slice(4, 6) === "01");
    const highs = january.map((row) => Number(row[15])).filter((high) => high !== -999);
    const { months } = fitClimate(text, {
      units: "metric",
      columns: { date: "MESS_DATUM", high: "TXK", low: "TNK", precipitation: "RSK" },
    });
    expect(months[0].high).toBeCloseTo(highs.reduce((a, b) => a + b) / highs.length, 1);
  });
});

describe("reading a table", () => {
  const clean = sampleRecords();
  const dated = (write) => clean.replace(/(\d{4})-(\d\d)-(\d\d)/g, (_, y, m, d) => write(y, m, d));

  test.each([
    ["a title, empty rows and CRLF", `Harbour station\n\n${clean}\n\nTotal,,,900`.replaceAll("\n", "\r\n")],
    ["semicolons and decimal commas", clean.replaceAll(",", ";").replaceAll(".", ",")],
    ["negatives in brackets", clean.replace(/,-([\d.]+)/g, ",($1)")],
    ["traces for dry days", clean.replace(/,0\.0$/gm, (_, at) => [",T", ",Tr.", ",<0.1"][at % 3])],
    ["a Spanish keyboard's degree sign", clean.replace(/(\.\d),/g, "$1ºC,")],
    ["padding with NULs at the end", `${clean}\n\0\0\0\0`],
    [
      "an empty column, and one for the odd day of fog",
      clean
        .replace(/^([^,]*),(.*)$/gm, (_, date, rest) => `${date},,${rest},${date.endsWith("7") ? 1 : ""}`)
        .replace(",High,Low,Rain,", "Mean,High,Low,Rain,Fog"),
    ],
    ["a row of means", `${clean}\nMean 2001-2002,14,6,2`],
    ["another letter case", clean.toUpperCase()],
    ["day-first dates", dated((y, m, d) => `${d}/${m}/${y}`)],
    ["month-first dates", dated((y, m, d) => `${+m}/${+d}/${y.slice(2)}`)],
    ["times", dated((y, m, d) => `${y}-${m}-${d}T00:00:00Z`)],
    ["the newest first", [clean.split("\n")[0], ...clean.split("\n").slice(1).reverse()].join("\n")],
  ])("%s change nothing", (_, text) => {
    expect(fitClimate(text, metric)).toEqual(fitClimate(clean, metric));
  });

  test.each(["", "M", "NA", "-999", "-99.9", "9999", "999.9", "-9999.0", "99.99"])(
    "“%s” is missing",
    (code) => {
      const days = read(`${clean}\n2002-01-01,${code},${code},1\n2002-01-02,2,1,${code}`).slice(-2);
      expect(days).toMatchObject([{ high: null, low: null }, { precipitation: null }]);
    },
  );

  test("°F and inches are converted, and a trace is dry", () => {
    const days = read("Date,High,Low,Rain\n2001-01-01,50,32,1\n2001-01-02,99,32,T", {
      columns,
      units: "imperial",
    });
    expect(days[0]).toMatchObject({ high: 10, low: 0, precipitation: 25.4 });
    expect(days[1]).toMatchObject({ high: expect.closeTo(37.2, 1), precipitation: 0 });
  });

  test.each([
    ["weather.noColumn", clean.replace("Rain", "Snow")],
    ["weather.swapped", clean.replace("High,Low", "Low,High")],
    ["weather.tooFew", clean.split("\n").slice(0, 200).join("\n")],
    ["weather.wrongUnits", "Date,High,Low,Rain\n2001-07-01,105,80,0"],
    ["weather.ragged", "Date,High,Low,Rain\n2001-07-01,20,5,10,5,0"],
    ["weather.notANumber", "Date,High,Low,Rain\n2001-07-01,about 20,5,0"],
    ["weather.notADate", clean.replace("2001-03-04", "4 März 2001")],
    ["weather.notADate", clean.replace("2001-03-04", "20001-03-04")],
    ["weather.notADate", clean.replace("2001-03-04", "########")],
    ["weather.notDaily", dated((y, m, d) => `${y.slice(2)}-${MONTHS[m - 1]}-${d}`)],
    ["weather.notDaily", sampleRecords(10).replace(/\n\d{4}-\d\d-(?!01).*/g, "")],
    ["weather.noDryDays", clean.replace(/,0\.0$/gm, ",")],
    ["weather.noDryDays", clean.replace(/,0\.0$/gm, ",-")],
    ["weather.twoColumns", clean.replace("Rain", "Rain,High")],
    ["notText", new TextDecoder().decode(Buffer.from(`\uFEFF${clean}`, "utf16le"))],
    ["notText", new TextDecoder().decode(Buffer.from(clean.replace(/(\.\d),/g, "$1°C,"), "latin1"))],
    ["weather.noDates", "Date,High,Low,Rain\nsoon,1,0,0"],
  ])("refuses with %s", (code, text) => {
    expect(codeOf(() => fitClimate(text, metric))).toBe(code);
  });

  const swapping = (_, m, d) => (d <= 12 ? `${d}-${m}` : `${m}-${d}`);
  const july = (write) =>
    clean.replace(/^(2001-07-04),(.*),(.*),(.*)$/m, (_, ...cells) => write(...cells).join());
  const padded = (text) => text.replace(/^(?:[^,\n]*,){3}[^,\n]*$/gm, "$&,");
  const newestFirst = (text) =>
    text.replace(/\n[^]*/, (rows) => `\n${rows.split("\n").reverse().join("\n")}`);

  test.each([
    ["wrongYear", 64, clean.replace("2001-03-04", "0201-03-04")],
    ["wrongYear", 64, clean.replace("2001-03-04", "2002-03-04")],
    ["wrongYear", 64, sampleRecords(2).replace("2001-03-04", "2002-03-04")],
    ["wrongYear", 304, newestFirst(clean.replace("2001-03-04", "2010-03-04"))],
    ["wrongYear", 61, clean.replaceAll("2001-03", "2010-03")],
    ["wrongYear", 2, clean.replace("2001-01-01", "2010-01-01")],
    ["wrongYear", 2, clean.replaceAll("2001-01", "0201-01")],
    ["wrongYear", 366, clean.replace("2001-12-31", "2002-12-31")],
    ["dayForMonth", 64, clean.replace("2001-03-04", "2001-04-03")],
    ["dayForMonth", 3, clean.replace(/(?<=2001-)(\d\d)-(\d\d)/g, swapping)],
    ["short", 186, july((date, high, low, rain) => [date, low, rain])],
    ["shifted", 186, july((date, high, low, rain) => [date, high, rain, ""])],
    ["shifted", 186, july((date, high, low, rain) => [date, low, rain, ""])],
    ["shifted", 186, july((date, high, low, rain) => ["", date, high, low, rain])],
    ["shifted", 186, padded(july((date, high, low, rain) => [date, "", high, low, rain]))],
  ])("a slip is refused as %s, on line %i", (code, line, text) => {
    expect(() => read(text)).toThrow(
      expect.objectContaining({ code: `weather.${code}`, details: expect.objectContaining({ line }) }),
    );
  });

  test("gaps, missing readings and rows in any order are no slips", () => {
    expect(read(sampleRecords(3).replace(/\n(2002|2001-02-(?!0[12])|2001-03-01).*/g, ""))).toHaveLength(703);
    const dry = july((date, high, low) => [date, high, low, ""]);
    expect(read(dry)).toEqual(read(july((date, high, low) => [date, high, low, "NA"])));
    const [header, ...rows] = dated((y, m, d) => `${d}/${m}/${y}`).split("\n");
    for (const key of [0, 1, 3].map((column) => (row) => row.split(",")[column]))
      expect(read([header, ...rows.toSorted((a, b) => key(a).localeCompare(key(b)))].join("\n"))).toEqual(
        read(clean),
      );
  });

  test("a note with a date in it is no day", () => {
    expect(read(`${clean}\n\nDownloaded 2024-03-05`)).toEqual(read(clean));
  });

  test.each(["Rain (cm)", "Rain (0.1 mm)"])("“%s” is not taken for millimetres", (precipitation) => {
    const reading = { ...metric, columns: { ...columns, precipitation } };
    expect(codeOf(() => read(clean.replace("Rain", precipitation), reading))).toBe("weather.otherUnit");
  });

  test.each(["PrecipitationIn", 'Rain (")', "Rain\n,°C,°C,in"])("%j is in inches", (heading) => {
    const { rows } = readDelimited(clean.replace("Rain", heading));
    expect(guessUnits(rows, guessColumns(rows).columns)).toEqual({ units: "metric", rainUnits: "imperial" });
  });

  test("a place is one place however it is spelled", () => {
    const [header, ...days] = clean.split("\n");
    const spellings = ["Málaga", "MÁLAGA.", "Málaga".normalize("NFD")];
    const text = [
      `Station,${header}`,
      ...days.map((day, i) => `${spellings[i % 3]},${day}`),
      `Peak,${days[0]}`,
    ].join("\n");
    expect(guessColumns(readDelimited(text).rows).places.names).toEqual(["Málaga", "Peak"]);
    expect(read(text, { ...metric, place: { column: "Station", name: "Málaga" } })).toEqual(read(clean));
  });

  test("a header with no days under it is refused before anything is asked", () => {
    expect(codeOf(() => guessColumns(readDelimited("Date,High,Low,Rain").rows))).toBe("weather.noDates");
  });

  test("dates in words, and dates that could be either way round", () => {
    for (const cell of ["5 Feb 2012", "February 5, 2012", "05-Feb-12", "20120205", "40944"])
      expect(readDate(cell, "mdy")).toBe(Date.UTC(2012, 1, 5) / 86_400_000);
    expect(readDate("2013-02-29", "dmy")).toBeUndefined();
    expect(codeOf(() => orderOf(["01/02/2024", "02/02/2024"]))).toBe("weather.dateOrder");
  });

  test("units that could be either are left to be asked", () => {
    const { rows } = readDelimited("Date,High,Low,Rain\n2001-01-01,52,30,0");
    expect(guessUnits(rows, columns).units).toBeUndefined();
  });

  test("places are told apart by the column that leaves each its own dates", () => {
    const text = readFileSync(new URL("../../fixtures/weather-three-stations.csv", import.meta.url), "utf8");
    for (const file of [
      text,
      text.replace("Current Station Operator", "Station Group"),
      `${text}Total,15234,5000,900,,\n`,
    ])
      expect(guessColumns(readDelimited(file).rows).places).toEqual({
        column: "Station Name",
        names: expect.toSatisfy((names) => names.toSorted().join() === "EASTPORT,HIGH PASS,WESTPORT"),
      });
  });

  test.each([2003, 2004])("a replay of %i keeps every date", (year) => {
    const days = Array.from({ length: 366 }, (_, i) => new Date(Date.UTC(year, 0, 1 + i)));
    const records = days
      .filter((date) => date.getUTCFullYear() === year)
      .map((date) => ({
        day: date / 86_400_000,
        high: date.getUTCDate(),
        low: date.getUTCMonth() - 20,
        precipitation: 0,
      }));
    const replay = replayOf(records, climateOf(records), { take: "both", shift: 0, inverted: false });
    const common = Array.from({ length: 365 }, (_, i) => new Date(Date.UTC(2001, 0, 1 + i)));
    expect(replay).toEqual(common.map((date) => [date.getUTCDate(), date.getUTCMonth() - 20, 0]));
  });

  test("a century of a furnace stays near its record, heat waves and all", () => {
    // As in a real desert, cool days fall far below the normal, and hot ones rise little above it.
    const records = Array.from({ length: 365 * 30 }, (_, day) => {
      const high = 39 - 14 * Math.cos((day * 2 * Math.PI) / 365.25) + 3.5 * Math.log(chanceAt(1, 1, day));
      return { day, high, low: high - 12 - 6 * chanceAt(1, 2, day), precipitation: 0 };
    });
    const climate = climateOf(records);
    const hottest = (days) => days.reduce((most, { high }) => Math.max(most, high), 0);
    const weatherOn = almanac(
      { eras: [firstEra(climate, 0, 7)], pins: new Map(), replays: new Map() },
      plainYears,
    );
    const inPlay = Array.from({ length: 36_500 }, (_, day) => weatherOn(day));
    for (const days of [generateWeather({ climate, days: 36_500, seed: 7 }), inPlay])
      expect(Math.abs(hottest(days) - hottest(records))).toBeLessThan(2);
  });

  test("a replay keeps each day in its place, and gaps as gaps", () => {
    const records = read(clean.replace(/2001-01-03.*\n/, ""));
    const replay = (how) =>
      replayOf(records, climateOf(records), { take: "both", shift: 0, inverted: false, ...how });
    const first = [records[0].high, records[0].low, records[0].precipitation];
    expect(replay()).toHaveLength(365);
    expect(replay()[0]).toEqual(first);
    expect(replay()[2]).toEqual([null, null, null]);
    expect(replay().filter(([high]) => high === null)).toHaveLength(1);
    expect(replay({ shift: 6 })[183]).toEqual(first);
    expect(replay({ inverted: true })[0][0]).toBeGreaterThan(replay({ inverted: true })[190][0]);
  });
});
