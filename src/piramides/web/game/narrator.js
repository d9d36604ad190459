// Who is playing with which cards, and the sentences that tell what they did.

import { language, pieceName, say } from "../core/words.js";

export class Narrator {
  /**
   * @param {Seat[]} seats
   * @param {Card[]} deck
   * @param {number | null} you The reader's seat, if they have exactly one.
   */
  constructor(seats, deck, you = null) {
    this.seats = seats;
    this.deck = deck;
    this.you = you;
  }

  /** @param {string} id */
  card(id) {
    return /** @type {Card} */ (this.deck.find((card) => card.id === id));
  }

  /**
   * Numbered where two would be the same.
   * @param {number} seat
   */
  name(seat) {
    if (seat === this.you && !this.seats[seat].name) return say("name.you");
    const names = this.seats.map(
      (one) => one.name || say(one.kind === "bot" ? "name.bot" : "name.person"),
    );
    const twins = names.flatMap((name, number) => (name === names[seat] ? [number] : []));
    return twins.length > 1 ? `${names[seat]} ${twins.indexOf(seat) + 1}` : names[seat];
  }

  /** @param {Turn} turn */
  turn(turn) {
    return this.#about(turn.seat, `turn.${kindOf(turn)}`, piecesOf(turn));
  }

  /** @param {Hint} hint */
  hint({ turn, why, card, rival }) {
    const about = {
      card: card ? this.card(card).name[language] : "",
      name: rival === null ? "" : this.name(rival),
    };
    return `${say(`coach.do.${kindOf(turn)}`, piecesOf(turn))} ${say(`coach.why.${why}`, about)}`;
  }

  /** @param {Turn} turn */
  goal({ seat, goal }) {
    return goal ? this.#about(seat, "turn.goal", { card: this.card(goal).name[language] }) : "";
  }

  /** @param {Scene} scene */
  outcome({ outcome, scores, turns }) {
    if (!outcome) return say("outcome.unfinished", { count: turns });
    const count = scores[outcome.winner].won.length;
    return this.#about(outcome.winner, `outcome.${outcome.reason}`, { count });
  }

  /**
   * @param {number} seat
   * @param {string} key
   * @param {Record<string, string | number>} params
   */
  #about(seat, key, params = {}) {
    return say(seat === this.you ? `you.${key}` : key, { name: this.name(seat), ...params });
  }
}

/** @param {Turn} turn */
function kindOf({ move, lifted, onto }) {
  if (!lifted) return move === "pass" ? "pass" : "exchange";
  return `${lifted.length > 1 ? "trio" : "piece"}_to_${onto ? "tower" : "table"}`;
}

/** @param {Turn} turn */
function piecesOf({ lifted, onto }) {
  return { piece: lifted ? pieceName(lifted[0]) : "", onto: onto ? pieceName(onto) : "" };
}
