import { campaign } from "./features/campaign/register.js";
import { contests } from "./features/contests/register.js";
import { conversations } from "./features/conversations/register.js";
import { downtime } from "./features/downtime/register.js";
import { encumbrance } from "./features/encumbrance/register.js";
import { home } from "./features/home/register.js";
import { table } from "./features/table/register.js";
import { war } from "./features/war/register.js";
import { start } from "./foundry/start.js";

// The order is that of the token's menu and of the home window.
start([contests, conversations, encumbrance, war, table, downtime, campaign, home]);

if (import.meta.env.MODE === "development") void import("./foundry/views/hot-reload.js");
