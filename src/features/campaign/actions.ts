export { claim } from "./brief/claims.js";
export { note } from "./log/hear.js";
export { follow } from "./weather/follow.js";
export { grantForecast, readSky } from "./weather/forecast.js";
