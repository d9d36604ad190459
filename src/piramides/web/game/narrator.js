// Who is playing with which cards, and the sentences that tell what they did.

import { language, pieceName, say } from "../core/words.js";
import { endingKey } from "./limit.js";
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

  /** For comparing what a view is handed. The deck is large, and stays the same through a game. */
  toJSON() {
    return [this.seats, this.you];
  }

  /** @param {string} id */
  card(id) {
    return /** @type {Card} */ (this.deck.find((card) => card.id === id));
  }

  /**
   * The ways to label a seat, longest first. A reader who has given no name is "You".
   * @param {number} seat
   */
  labels(seat) {
    return seat === this.you && !this.seats[seat].name
      ? [say("name.you")]
      : this.abbreviations[seat];
  }

  /** @param {number} seat */
  label(seat) {
    return seat === this.you && !this.seats[seat].name ? say("name.you") : this.name(seat);
  }

  /**
   * The level of the rival that holds a seat, if one does.
   * @param {number} seat
   */
  rivalAt(seat) {
    const { level, picture } = this.seats[seat];
    return level === picture ? level : null;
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
    if ("lifted" in turn) {
      const move = this.#byWhom(turn, `turn.${kindOf(turn)}`, piecesOf(turn));
      return turn.timed_out ? `${say("page.clock.ran_out")} ${move}` : move;
    }
    return this.#byWhom(turn, `turn.${turn.kind}`, {
      card: turn.card ? this.cardName(turn.card) : "",
    });
  }

  /** @param {Hint} hint */
  hint(hint) {
    return `${this.instruction(hint.turn)} ${this.reason(hint)}`;
  }

  /** @param {Turn | null} [turn] A suggested one, so an exchange names its card. */
  toExchange(turn) {
    return turn?.kind === "exchange" ? this.card(turn.move.slice("x:".length)) : undefined;
  }

  /** @param {Turn} turn A suggested one. */
  instruction(turn) {
    const card = this.toExchange(turn)?.name[language] ?? "";
    return say(`coach.do.${kindOf(turn)}`, { ...piecesOf(turn), card });
  }

  /** @param {Hint} hint */
  reason({ message, card, rival, moves_left, piece, other, count }) {
    const params = {
      card: card ? this.cardName(card) : "",
      other: other ? this.cardName(other) : "",
      count: count ?? 0,
      moves: moves_left ?? 0,
      piece: piece ? pieceName(piece) : "",
    };
    return rival === null ? say(message, params) : this.about(rival, message, params);
  }

  /** @param {string} id */
  cardName(id) {
    return this.card(id).name[language];
  }

  /** @param {Turn} turn */
  goal(turn) {
    return turn.goal ? this.#byWhom(turn, "turn.goal", { card: this.cardName(turn.goal) }) : "";
  }

  /** @param {Scene} scene */
  outcome(scene) {
    const { outcome, scores, turns } = scene;
    if (!outcome) return say("outcome.unfinished", { count: turns });
    const count = scores[outcome.winner].won.length;
    const ending = endingKey(outcome, scene.kind === "table" ? scene.limit : null);
    return this.about(outcome.winner, `outcome.${ending}`, { count });
  }

  /**
   * @param {{seat: number, by_stand_in?: boolean}} actor
   * @param {string} key
   * @param {Record<string, string | number>} params
   */
  #byWhom({ seat, by_stand_in }, key, params = {}) {
    if (by_stand_in)
      return say(key, { name: say("name.stand_in", { name: this.name(seat) }), ...params });
    return this.about(seat, key, params);
  }

  /**
   * Words a message about a seat. For the reader's own, it has a form under `you.`.
   * @param {number} seat
   * @param {string} key
   * @param {Record<string, string | number>} params
   */
  about(seat, key, params = {}) {
    return say(seat === this.you ? `you.${key}` : key, { name: this.player(seat), ...params });
  }

  /**
   * Who plays a seat: its bot, if its person has resigned and the game went on.
   * @param {number} seat
   */
  player(seat) {
    const [{ resigned, stand_in }, name] = [this.seats[seat], this.name(seat)];
    return resigned && stand_in ? say("name.stand_in", { name }) : name;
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
