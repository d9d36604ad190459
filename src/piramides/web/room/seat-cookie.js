// The copy of this device's seats that outlives Safari's seven days. See `server/seat_cookie.py`.

import { exchangeSeats, hasServer } from "../backend/index.js";
import { recall, remember } from "../core/memory.js";
import { keepToken, keptGame } from "../store/games.js";

/** Whatever erases the games erases this too. */
const HAS_LOOKED = "has-looked-for-seats";

/** Gets back any seats that the browser has erased. */
export async function recallSeats() {
  if (!hasServer || recall(HAS_LOOKED)) return;
  const copied = await exchangeSeats({});
  const lost = Object.entries(copied ?? {}).filter(([room]) => !keptGame(room));
  for (const [room, token] of lost) await keepToken(room, "server", token);
  if (copied) remember(HAS_LOOKED, true);
}
