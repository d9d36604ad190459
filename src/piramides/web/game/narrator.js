// Who is playing with which cards, and the sentences that tell what they did.

import { language, pieceName, say } from "../core/words.js";
import { abbreviations } from "./names.js";

const LONGEST_NAME_IN_A_SENTENCE = 16;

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
    /** For each seat, its name and then ever shorter ways to write it. */
    this.abbreviations = abbreviations(seats.map((seat) => seat.shown[language]));
  }

  /** @param {string} id */
  card(id) {
    return /** @type {Card} */ (this.deck.find((card) => card.id === id));
  }

  /** @param {number} seat */
  fullName(seat) {
    return this.abbreviations[seat][0];
  }

  /**
   * The name for a sentence, shortened if it is long.
   * @param {number} seat
   */
  name(seat) {
    const ways = this.abbreviations[seat];
    return ways.find((way) => way.length <= LONGEST_NAME_IN_A_SENTENCE) ?? ways[0];
  }

  /** @param {Turn | CardTurn} turn */
  turn(turn) {
    if ("lifted" in turn) return this.#about(turn, `turn.${kindOf(turn)}`, piecesOf(turn));
    return this.#about(turn, `turn.${turn.kind}`, {
      card: turn.card ? this.cardName(turn.card) : "",
    });
  }

  /** @param {Hint} hint */
  hint(hint) {
    const card = hint.card ? this.cardName(hint.card) : "";
    return `${this.instruction(hint.turn, card)} ${this.reason(hint)}`;
  }

  /** @param {Turn} turn */
  instruction(turn, card = "") {
    return say(`coach.do.${kindOf(turn)}`, { ...piecesOf(turn), card });
  }

  /** @param {Hint} hint */
  reason({ message, card, rival, moves_left, piece }) {
    return say(message, {
      card: card ? this.cardName(card) : "",
      name: rival === null ? "" : this.name(rival),
      moves: moves_left ?? 0,
      piece: piece ? pieceName(piece) : "",
    });
  }

  /** @param {string} id */
  cardName(id) {
    return this.card(id).name[language];
  }

  /** @param {Turn} turn */
  goal(turn) {
    return turn.goal ? this.#about(turn, "turn.goal", { card: this.cardName(turn.goal) }) : "";
  }

  /** @param {Scene} scene */
  outcome({ outcome, scores, turns }) {
    if (!outcome) return say("outcome.unfinished", { count: turns });
    const count = scores[outcome.winner].won.length;
    return this.#about({ seat: outcome.winner }, `outcome.${outcome.reason}`, { count });
  }

  /**
   * @param {{seat: number, by_stand_in?: boolean}} actor
   * @param {string} key
   * @param {Record<string, string | number>} params
   */
  #about({ seat, by_stand_in }, key, params = {}) {
    if (by_stand_in)
      return say(key, { name: say("name.stand_in", { name: this.name(seat) }), ...params });
    return say(seat === this.you ? `you.${key}` : key, { name: this.name(seat), ...params });
  }
}

/** @param {Turn} turn */
function kindOf({ kind, lifted, onto }) {
  if (!lifted) return kind;
  return `${lifted.length > 1 ? "trio" : "piece"}_to_${onto ? "tower" : "table"}`;
}

/** @param {Turn} turn */
function piecesOf({ lifted, onto }) {
  return { piece: lifted ? pieceName(lifted[0]) : "", onto: onto ? pieceName(onto) : "" };
}
