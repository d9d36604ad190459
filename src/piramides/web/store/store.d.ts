// What this browser keeps. A backup holds the same records; see docs/formats.md.

/** A room that this device has, or has had, a place in. */
interface KeptGame {
  room: string;
  backend: BackendName;
  /** The newest is first. */
  tokens: string[];
  /** Those that the room has refused. A restored server may take one again. */
  lostTokens: string[];
  /** When it last changed, as far as this browser knows. */
  at: number;
  hasEnded?: boolean;
  /** Whether a hint or a take-back was used. */
  helped?: boolean;
  /** The version up to which its news has been shown here. */
  told?: number;
  /** The id of a join or a claim that has had no token yet. */
  request?: string;
  /** The name in a join that was never answered. It may have taken a seat. */
  name?: string;
}

/** How a game of one person against one rival ended. */
interface KeptResult {
  /** That of the game's ending. */
  id: string;
  room: string;
  level: string;
  won: boolean;
  helped: boolean;
  at: number;
  /** Whether it was kept before endings had ids. */
  isOld?: boolean;
}

interface KeptPuzzle {
  id: string;
  stars: number;
  hadAHint: boolean;
}

interface KeptDeck {
  id: string;
  /** The id that it first had. A copy made by a restore shares it. */
  origin: string;
  name: string;
  /** They may be unfinished. Each has a `picture`, if only "none". */
  cards: CardJson[];
  addedAt: number;
  /** When it last changed. */
  at: number;
  removedAt?: number;
}

interface KeptImage {
  id: string;
  width: number;
  height: number;
  /** In Base64. */
  jpeg: string;
  /** When it was first found on no card. */
  unusedAt?: number;
}

/** One event of a room that is played in this browser. */
interface KeptEvent {
  room: string;
  version: number;
  body: string;
}

/** The tables that are small enough to be in memory too. */
interface SmallTables {
  games: KeptGame;
  results: KeptResult;
  puzzles: KeptPuzzle;
  decks: KeptDeck;
}

interface Tables extends SmallTables {
  images: KeptImage;
  events: KeptEvent;
}

type Contents = { [Name in keyof Tables]: Tables[Name][] };

/** What a restore did. Each list has the ids of games, or the names of decks. */
interface MergeReport {
  addedGames: string[];
  longerGames: string[];
  doubledGames: string[];
  addedDecks: string[];
  doubledDecks: string[];
  results: number;
  puzzles: number;
}
