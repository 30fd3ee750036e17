/* global Hooks */
import { basicFantasy } from "./system.js";

Hooks.once("referee-kit.ready", async (kit) => kit.registerSystem(basicFantasy(await kit.rules())));
