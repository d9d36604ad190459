// The page's only way to its host: make a call, follow a room, and see what this host can do.
// The calls are listed in `app/calls.py`, and typed in `types.d.ts`.

export { watchHealth } from "./health.js";
export { capabilities, storedGames, subscribe } from "./host.js";
export { Refusal } from "./refusal.js";
export { abandonCalls, call } from "./retry.js";
