// `npm start`: the practice table with a sample world, for anybody to try the kit.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import open from "open";
import { BUILT_MODULE, openTable } from "./server/table.js";

const USUAL_PORT = 30100;

/** npm runs a script in the project's folder, wherever the command was typed. */
const typedPath = (path) => resolve(process.env.INIT_CWD ?? ".", path);

try {
  const { values } = parseArgs({
    options: {
      system: { type: "string", default: "dnd5e" },
      "system-folder": { type: "string" },
      "module-folder": { type: "string", multiple: true, default: [] },
      generation: { type: "string", default: "14" },
      port: { type: "string", default: process.env.PORT },
      data: { type: "string", default: join(import.meta.dirname, "../../.practice") },
      "no-open": { type: "boolean" },
    },
  });
  const options = {
    dataFolder: values.data,
    system: values.system,
    systemFolder: values["system-folder"] && typedPath(values["system-folder"]),
    moduleFolders: [BUILT_MODULE, ...values["module-folder"].map(typedPath)],
    generation: Number(values.generation),
  };
  const table = await openTable({ ...options, port: Number(values.port ?? USUAL_PORT) }).catch((error) => {
    if (error.code === "EADDRINUSE" && values.port === undefined) return openTable(options);
    throw error;
  });
  console.log(
    `The practice table is at ${table.url}\nPick a seat there, and another in a second tab. Ctrl+C stops it.`,
  );
  // With no desktop there is no browser to open, and the address above is enough.
  if (!values["no-open"] && process.stdout.isTTY) await open(table.url).catch(() => undefined);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
