// The shapes that the server sends. `server/scene.py` and `server/rooms/state.py` make them.

type Piece = string;
type Tower = Piece[];
type Language = "es" | "en";
type Child = Node | string | false | null | undefined;

interface Card {
  id: string;
  frame: string;
  figure: Tower;
  name: Record<Language, string>;
  picture: boolean;
}

interface Rules {
  claim: string;
  lock: string;
  four_colours: boolean;
  goals: number;
}

interface Seat {
  kind: "human" | "bot" | "open";
  name: string;
  level: string | null;
  stand_in: boolean;
}

interface Score {
  won: string[];
  hand_size: number;
  races: { reason: string; have: number; need: number }[];
}

interface Turn {
  number: number;
  seat: number;
  move: string;
  lifted?: Tower;
  /** The pyramid that was uncovered, if any. */
  left?: Piece | null;
  onto?: Piece | null;
  goal?: string | null;
}

interface Secrets {
  hand: string[];
  legal_moves: string[];
  lifts: Piece[];
  unformed: string[];
}

interface Scene extends Secrets {
  turn: number | null;
  turns: number;
  towers: Tower[];
  locked: Tower;
  /** After a goal, the towers as they stood before one fell. */
  built: Tower[] | null;
  pile_size: number;
  rules: Rules;
  scores: Score[];
  moves: Turn[];
  outcome: { winner: number; reason: string } | null;
  hands: string[][] | null;
}

interface State extends Scene {
  id: string;
  version: number;
  status: "waiting" | "playing" | "over" | "closed";
  seats: Seat[];
  seat: number | null;
  mine: number[];
  is_host: boolean;
  one_device: boolean;
  allows_hints: boolean;
  options: { open_hands: boolean; simple: boolean };
  code: string | null;
  rematch: string | null;
  can_take_back: boolean;
  take_back: { seat: number; turns: number; agreed: boolean } | null;
}

interface Hint {
  /** How many turns had been played. */
  turns: number;
  turn: Turn;
  why: string;
  card: string | null;
  rival: number | null;
}

interface Review {
  chances: number[][];
  turning_points: (Hint & { seat: number; loss: number })[];
}

interface Presence {
  present: number[];
  overdue: boolean;
}

interface Replay {
  seats: Seat[];
  deck: Card[];
  scenes: Scene[];
}

interface Setup {
  deck: Card[];
  levels: string[];
  sections: string[];
  paints: string[];
  goal_seconds: number;
  widths: number[];
  heights: number[];
  rises: number[][];
}

interface Network {
  urls: string[];
  can_switch: boolean;
}

// The page's own.

interface Page {
  element: HTMLElement;
  /** Redraws in a new language. A page without it is built again. */
  refresh?: () => void;
  leave?: () => void;
}

interface Action {
  icon: string;
  label: string;
  run: () => unknown;
  /** Extra classes: `primary`, `danger`, `bare` (no visible label). */
  style?: string;
  disabled?: boolean;
}
