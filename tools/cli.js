#!/usr/bin/env node
import { install, InstallError } from "./install.js";

const USAGE = `Usage: referee-kit install [folder]

Installs the module into Foundry VTT. The folder is the one that holds Foundry's "Data" folder.
Without it, the usual place for this platform is used.`;

const [command, folder, ...others] = process.argv.slice(2);
const wantsHelp = process.argv.some((argument) => ["--help", "-h"].includes(argument));

if (wantsHelp || command !== "install" || others.length) {
  console[wantsHelp ? "log" : "error"](USAGE);
  process.exitCode = wantsHelp ? 0 : 2;
} else {
  try {
    console.log(
      `Installed in ${await install(folder)}\nRestart Foundry, then tick Referee Kit under Manage Modules.`,
    );
  } catch (error) {
    if (!(error instanceof InstallError || (error instanceof Error && "syscall" in error))) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
