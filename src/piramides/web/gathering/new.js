// Setting a gathering up.

import { callTheServer, exchangeSeats, hasServer } from "../backend/index.js";
import { field, form } from "../core/controls.js";
import { html } from "../core/elements.js";
import { checkbox, select } from "../core/fields.js";
import { recall, remember } from "../core/memory.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { GameChoices } from "../game/choices.js";
import { tenMinutes } from "../game/house-rules.js";
import { openToGuests } from "../room/client.js";
import { frame } from "../screens/frame.js";
import { keepToken } from "../store/games.js";

const LAST = "last-gathering";
const TABLE_SIZES = [2, 3, 4, 5];

/** @returns {Page | undefined} */
export function newGatheringPage() {
  if (!hasServer) return;
  const [element, tables, last] = [html("div"), html("div", { class: "stack" }), recall(LAST)];
  const own = { size: Number(last?.size ?? 2), isScreen: Boolean(last?.isScreen) };
  const refresh = () => {
    render(element, layoutView, { tables, game: choices.element, start });
    render(tables, tablesView, { ...own, change });
    choices.show(own.size, false); // Over days, nobody would be told of a new round.
  };
  // Tables that have an end in sight finish together.
  const choices = new GameChoices(last?.choices ?? { rules: tenMinutes(own.size) }, refresh);
  const change = (/** @type {Partial<typeof own>} */ changes) => {
    Object.assign(own, changes);
    refresh();
  };
  const start = async () => {
    const body = { table_size: own.size, deck: await choices.picker.cards(), ...choices.chosen };
    remember(LAST, { ...own, choices: choices.chosen });
    await openToGuests();
    const { id, token } = await callTheServer("make_a_gathering", body);
    await keepToken(id, "server", token);
    await exchangeSeats({ [id]: token });
    location.hash = `#/${own.isScreen ? "screen" : "gathering"}/${id}`;
  };
  refresh();
  return { element, refresh };
}

/** @param {{tables: HTMLElement, game: HTMLElement, start: () => unknown}} data */
function layoutView({ tables, game, start: run }) {
  const action = { icon: "play", label: say("page.gathering.create"), run, style: "primary large" };
  const columns = html("div", { class: "columns" }, tables, game);
  return frame(say("page.gathering.new"), form(action, columns));
}

/** @param {{size: number, isScreen: boolean, change: (changes: object) => void}} data */
function tablesView({ size, isScreen, change }) {
  const sizes = select("table-size", TABLE_SIZES, size, (size) => change({ size }));
  return [
    html("p", {}, say("page.gathering.about")),
    field(say("page.gathering.table_size"), sizes),
    checkbox("screen", say("page.screen.use"), isScreen, (isScreen) => change({ isScreen })),
  ];
}
