/* global Hooks */
import { basicFantasy } from "./system.js";

Hooks.once("referee-kit.ready", (kit) => kit.registerSystem(basicFantasy(kit)));
