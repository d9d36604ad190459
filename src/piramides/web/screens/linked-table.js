// A link that carries a table's set-up, so that each device of a class starts the same game.

import { Refusal, hasServer } from "../backend/index.js";
import { dialog, form, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { playerName, section } from "../core/fields.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { chosenDeck } from "../decks/store.js";
import { avatar } from "../game/avatars.js";
import { OPTIONS } from "../game/choices.js";
import { rulesWith } from "../game/house-rules.js";
import { tableNotes } from "../game/rulebook.js";
import { startRoom } from "../room/client.js";
import { sharing } from "../room/sharing.js";
import { frame } from "./frame.js";

/** @import { Choices } from "../game/choices.js" */

/**
 * @param {string[]} seats Each is "human", "open" or a level. No name goes in the link.
 * @param {Choices} choices
 */
export function shareTheSetUp(seats, { rules, ...options }) {
  const usual = /** @type {Record<string, unknown>} */ ({ ...rulesWith() });
  const unusual = [
    ...Object.entries(rules).filter(([name, value]) => value !== usual[name]),
    ...Object.entries(options).filter(([, value]) => value),
  ];
  const query = [["seats", seats.join(".")], ...unusual].map((pair) => pair.join("=")).join("&");
  dialog(
    say("page.link.set_up"),
    html("p", {}, say("page.link.set_up_about")),
    chosenDeck() && html("p", { class: "ruling" }, say("page.link.no_deck")),
    sharing(`#/table/${query}`),
  );
}

/**
 * @param {string} query
 * @returns {Page}
 */
export function linkedTablePage(query) {
  const body = read(query);
  const { seats, rules, simple, turn_seconds: seconds } = body;
  const faces = seats
    .flatMap(({ picture, level }) => picture ?? level ?? [])
    .map((one) => avatar(one));
  const names = seats.flatMap((seat, number) =>
    seat.kind === "human" ? playerName(number, "", (name) => (seat.name = name)) : [],
  );
  const run = () => startRoom(body);
  const start = form(
    { icon: "play", label: say("page.new.start"), run, style: "primary large" },
    html("div", { class: "row extras" }, ...faces),
    names.length > 0 &&
      section("names", say("page.link.names"), html("div", { class: "stack" }, ...names)),
  );
  const lesson = simple ? "#/lesson/children" : "#/lesson";
  const learn = link(
    "learn",
    say(simple ? "page.lesson.children.open" : "page.lesson.open"),
    lesson,
  );
  return { element: frame(say("page.link.title"), start, learn, ...tableNotes(rules, seconds)) };
}

/**
 * @param {string} query
 * @returns {NewRoom & {rules: Rules}}
 */
function read(query) {
  const { seats = "", ...given } = Object.fromEntries(new URLSearchParams(query));
  const refuse = (/** @type {string} */ part) => {
    throw new Refusal("bad_link", say("page.link.bad", { part: part.slice(0, 60) }));
  };
  const [rules, options] = /** @type {Record<string, any>[]} */ ([{}, {}]);
  for (const [name, text] of Object.entries(given)) {
    const rule = setup.house_rules.find((one) => one.name === name);
    const value = rule?.values.find((one) => String(one) === text);
    if (value !== undefined) rules[name] = value;
    else if (OPTIONS.some((one) => one === name) && text === "true") options[name] = true;
    else if (name === "turn_seconds" && /^\d+$/.test(text)) options[name] = Number(text);
    else refuse(`${name}=${text}`);
  }
  const players = seats.split(".");
  if (players.length < 2 || players.length > 5) refuse(`seats=${seats}`);
  /** @type {(who: string, number: number) => NewSeat} */
  const seat = (who, number) => {
    if (setup.levels.includes(who)) return { kind: "bot", level: who };
    if (who === "open" && hasServer) return { kind: who };
    if (who !== "human" && who !== "open") refuse(who);
    return { kind: "human", picture: setup.avatars[number] };
  };
  return { seats: players.map(seat), rules: rulesWith(rules), ...options };
}
