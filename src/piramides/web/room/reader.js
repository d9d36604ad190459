// Reading the table: how far off a card of yours is, and what a tower could become.
// The backend works it out from the seat's own view.

import { announce } from "../core/announcer.js";
import { reportingRefusals } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { language, listed, say } from "../core/words.js";
import { cardButton } from "../game/cards.js";
import { rivalIn } from "../rivals/games.js";
import { keptGame, noteGame } from "../store/games.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { Aside } from "../game/status.js" */
/** @import { RoomSession } from "./session.js" */
/** @typedef {{card: Card, distance: string, wins: string}} Candidate */

export class Reader {
  element = html("div", { class: "reading", role: "group" });
  /** A pyramid of the tower that is being read, while one is. @type {Piece | undefined} */
  piece;
  /** The unseen card whose pyramids are numbered. @type {Card | undefined} */
  chosen;
  /** @type {{question: string, reading?: Reading, hasFailed?: boolean}} */
  #asked = { question: "" };
  #announced = "";
  #session;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Piece | undefined} piece With none, reading stops. */
  read(piece) {
    [this.piece, this.chosen, this.#announced] = [piece, undefined, ""];
    if (this.#asked.hasFailed) this.#asked = { question: "" };
    this.#session.redraw();
  }

  /**
   * @param {TableState} own The state of the seat that reads.
   * @param {Card} card One of its hand.
   * @returns {Aside}
   */
  about(own, card) {
    const reading = this.#hasDistances(own) ? this.#reading(own) : undefined;
    const [name, distance] = [card.name[language], distanceOf(card.id, reading)];
    const text = say(distance ? "page.read.own" : "page.read.order", { card: name, distance });
    if (distance) this.#announce(text);
    return { text, action: this.#offer(own) };
  }

  /**
   * Draws what the tower could become.
   * @param {TableState} own
   * @param {Narrator} narrator
   * @returns {Aside}
   */
  show(own, narrator) {
    const [reading, tower] = [
      this.#reading(own),
      own.towers.find((one) => one.includes(String(this.piece))),
    ];
    const candidates = (reading?.towers[String(tower?.[0])] ?? []).map((id) => {
      const names = listed(
        reading?.wins_for[id].map((seat) => narrator.name(seat)) ?? [],
        "disjunction",
      );
      const wins = names && say("page.read.wins", { names });
      return { card: narrator.card(id), distance: distanceOf(id, reading), wins };
    });
    const choose = (/** @type {string} */ id) => {
      this.chosen = this.chosen?.id === id ? undefined : narrator.card(id);
      this.#session.redraw();
    };
    this.element.setAttribute("aria-label", say("page.read.title"));
    render(this.element, candidatesView, {
      candidates: reading && candidates,
      chosen: this.chosen?.id,
      choose,
    });
    const said = candidates.map(({ card, distance, wins }) =>
      [card.name[language], distance, wins].filter(Boolean).join(", "),
    );
    if (reading) this.#announce(said.join(". ") || say("page.read.none"));
    return { text: say("page.read.title"), action: this.#offer(own) };
  }

  /**
   * Distances are help. Where that would mark a result, they wait until the player asks for them.
   * @param {TableState} own
   */
  #hasDistances(own) {
    return (
      own.allows_hints &&
      own.mine.length > 0 &&
      (!rivalIn(own) || Boolean(keptGame(own.id)?.helped))
    );
  }

  /**
   * @param {TableState} own
   * @returns {Action | undefined}
   */
  #offer(own) {
    if (!own.allows_hints || !rivalIn(own) || this.#hasDistances(own)) return;
    return {
      icon: "hint",
      label: say("page.read.ask"),
      run: () => noteGame(own.id, { helped: true }),
    };
  }

  /**
   * Returns the reading of this very table, and asks for it if need be.
   * @param {TableState} own
   */
  #reading(own) {
    const [body, seat] = [{ with_distances: this.#hasDistances(own) }, own.seat ?? undefined];
    const question = JSON.stringify([own.turns, own.towers, own.hand, seat, body]);
    if (question !== this.#asked.question) {
      const asked = (this.#asked = { question });
      reportingRefusals(async () => {
        try {
          const reading = await this.#session.client.call("read_the_table", body, { seat });
          // The game may have gone on meanwhile, and a newer state will then ask again.
          if (reading.turns === own.turns) Object.assign(asked, { reading });
        } catch (error) {
          // It is asked again when the player next reads a tower, and not at each drawing.
          Object.assign(asked, { hasFailed: true });
          if (asked === this.#asked) this.piece = undefined;
          throw error;
        } finally {
          this.#session.redraw();
        }
      });
    }
    return this.#asked.reading;
  }

  /** @param {string} text */
  #announce(text) {
    if (text !== this.#announced) announce((this.#announced = text));
  }
}

/**
 * @param {string} card
 * @param {Reading} [reading]
 */
function distanceOf(card, reading) {
  const count = reading?.distances?.[card];
  if (!reading || count === undefined) return "";
  return count === null
    ? say("page.read.far", { count: reading.farthest })
    : say("page.read.moves", { count });
}

/** @param {{candidates?: Candidate[], chosen?: string, choose: (id: string) => void}} data */
function candidatesView({ candidates, chosen, choose }) {
  if (!candidates?.length)
    return html("p", {}, say(candidates ? "page.read.none" : "page.hint.thinking"));
  return candidates.map(({ card, distance, wins }) => {
    const element = cardButton(card, () => choose(card.id));
    element.setAttribute("aria-pressed", String(card.id === chosen));
    const caption = html(
      "figcaption",
      {},
      distance && html("span", {}, distance),
      wins && html("b", {}, wins),
    );
    return html("figure", {}, element, caption);
  });
}
