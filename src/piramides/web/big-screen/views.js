// The big screen's lists. Its sizes are in hundredths of its height, as in `big-screen.css`.

import { isThisComputer } from "../backend/index.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { confetti } from "../game/celebration.js";
import { standingsView, tableCard } from "../gathering/views.js";
import { plainAddress, qrCode, spaced } from "../room/sharing.js";

/** @typedef {{name: string, picture: string}} Face */

const HEIGHT = 85;
const [CARD_WIDTH, CARD_ROW, AROUND_A_CARD] = [40, 5, 3];
const [STANDINGS_WIDTH, STANDINGS_ROWS] = [62, 12];
const MOST_FACES = 30;
const PLACES_ON_THE_PODIUM = 3;
const [MOST_ON_A_STEP, MOST_WINNERS] = [5, 15];

/** @param {{address: string, route: string, code: string | null, people: Face[], free?: number}} data */
export function joiningView({ address, route, code, people, free }) {
  const how = isThisComputer(address) ? "page.network.only_here" : "page.screen.code";
  const invitation =
    route &&
    address &&
    html(
      "div",
      { class: "invitation" },
      html("h2", {}, say("page.screen.scan")),
      qrCode(address + route),
      html("p", {}, say(how, { address: plainAddress(address) })),
      code && html("p", { class: "code" }, spaced(code)),
    );
  const heading = html(
    "h2",
    {},
    free
      ? say("page.waiting.open_seats", { count: free })
      : say("page.gathering.people", { count: people.length }),
  );
  return html(
    "div",
    { class: "joining-screen" },
    invitation,
    html("div", {}, heading, faces(people)),
  );
}

/** @param {{tables: RoundTable[], page: number, width: number}} data */
export function tablesPage({ tables, page, width }) {
  const largest = Math.max(...tables.map(({ sitters }) => sitters.length));
  const usual = tables[0]?.sitters.length ?? 2;
  const columns = Math.max(1, Math.floor((width - 4) / CARD_WIDTH));
  // At most one table is larger than the rest.
  const rows = Math.floor(
    (HEIGHT - CARD_ROW * (largest - usual)) / (CARD_ROW * usual + AROUND_A_CARD),
  );
  const list = html(
    "ol",
    { class: "table-cards" },
    ...pageOf(tables.map(tableCard), rows * columns, page),
  );
  // A few tables are drawn larger.
  const across = Math.min(columns, Math.ceil(Math.sqrt(tables.length)));
  const down = Math.ceil(tables.length / across) * (CARD_ROW * largest + AROUND_A_CARD);
  const zoom = Math.min(2, HEIGHT / down, (width - 4) / (across * CARD_WIDTH));
  list.style.setProperty("--columns", String(zoom > 1 ? across : columns));
  list.style.setProperty("--zoom", String(Math.max(1, zoom)));
  return list;
}

/** @param {{standings: Standing[], page: number, width: number}} data */
export function standingsPage({ standings, page, width }) {
  const columns = Math.max(1, Math.floor((width - 4) / STANDINGS_WIDTH));
  const shown = pageOf(standings, columns * STANDINGS_ROWS, page);
  const tables = Array.from({ length: columns }, (_, n) => {
    const part = shown.slice(n * STANDINGS_ROWS, (n + 1) * STANDINGS_ROWS);
    return part.length && standingsView({ standings: part, mine: [] });
  });
  return html("div", { class: "leagues" }, ...tables);
}

/** @param {{standings: Standing[], people: Face[]}} data Hidden standings leave only the faces. */
export function podiumView({ standings, people }) {
  const best = standings.filter(
    ({ place, wins, goals }) => place <= PLACES_ON_THE_PODIUM && wins + goals,
  );
  const steps = [2, 1, 3].map((place) => best.filter((one) => one.place === place));
  const podium = steps.filter((step) => step.length).map(podiumStep);
  const isCrowded = steps[1].length > MOST_ON_A_STEP;
  const content = best.length
    ? html("div", { class: isCrowded ? "steps crowded" : "steps" }, ...podium)
    : faces(people);
  const cheer = html("h2", {}, say("page.screen.well_played"));
  return html("div", { class: "podium-screen" }, confetti(), cheer, content);
}

/** @param {Standing[]} tied */
function podiumStep(tied) {
  const [{ place, wins, goals }] = tied;
  // So many in first place leave no other step, and have the whole width.
  const most = place === 1 ? MOST_WINNERS : MOST_ON_A_STEP;
  const rest = tied.length - most;
  const people = tied
    .slice(0, most)
    .map(({ name, picture }) => html("p", {}, avatar(picture, place === 1), html("bdi", {}, name)));
  const score = `${say("page.screen.wins", { count: wins })} · ${say("page.screen.goals", { count: goals })}`;
  return html(
    "div",
    { class: `step place-${place} ${tied.length > 1 ? "tied" : ""}` },
    ...people,
    rest > 0 && html("p", {}, say("page.screen.more", { count: rest })),
    html("div", {}, html("b", {}, String(place)), score),
  );
}

/** @param {Face[]} people Of too many, the latest are shown, so that each sees their own arrive. */
function faces(people) {
  const rest = people.length - MOST_FACES;
  const items = people
    .slice(-MOST_FACES)
    .map(({ name, picture }) => html("li", {}, avatar(picture), html("bdi", {}, name)));
  const more = rest > 0 && html("li", {}, say("page.screen.more", { count: rest }));
  return html("ul", { class: people.length > 8 ? "faces many" : "faces" }, ...items, more);
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} size
 * @param {number} page It goes round.
 */
function pageOf(items, size, page) {
  const start = size * (page % Math.ceil(items.length / size));
  return items.slice(start, start + size);
}
