// The page's own types. Those of what it exchanges with a host are generated, in `types.d.ts`.

type Piece = string;
type Tower = Piece[];
type Language = LanguageChoice["language"];
type Secrets = Pick<Scene, "hand" | "legal_moves" | "lifts" | "unformed">;
type Child = Node | string | false | null | undefined;

type CallName = keyof Host["calls"];
type BodyOf<Name extends CallName> = Host["calls"][Name]["body"];
type ResultOf<Name extends CallName> = Host["calls"][Name]["result"];
/** The calls that answer with a room's state. */
type RoomCommand = { [Name in CallName]: ResultOf<Name> extends State ? Name : never }[CallName];

interface CallOptions {
  /** The id of the room that the call is about. */
  room?: string;
  token?: string | null;
  seat?: number;
  /** Hears each line of a streamed reply but the last, which is the result. */
  onProgress?: (progress: ReviewProgress) => void;
  /** Abandons the call. */
  signal?: AbortSignal;
  /** Whether it goes on after the page has moved to another screen. */
  outlivesScreen?: boolean;
}

/** What a subscription to a room reports. */
interface RoomListener {
  /** `isFirst` marks the state that comes on connecting, and on each reconnection. */
  state: (state: State, isFirst: boolean) => void;
  presence?: (presence: Presence) => void;
  /** Nothing more will come: the room is gone, or the token no longer works. */
  ended?: (code: string) => void;
}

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
  /** Extra classes: `primary`, `large`, `bare` (no visible label). */
  style?: string;
  /** A sentence also says why, when the button is pressed. */
  disabled?: boolean | string;
}

interface DialogContent {
  title: string;
  /** It is built again whenever this changes. */
  data: unknown;
  build: () => Child[];
}

/** One event of a room, as the offline edition stores it. */
interface StoredEvent {
  room: string;
  version: number;
  body: string;
}

/** The games that a host keeps in this browser. Either method may throw a `Refusal`. */
interface StoredGames {
  all: () => Promise<StoredEvent[]>;
  /** Resolves to the number of games that went another way here, and so were left alone. */
  merge: (events: StoredEvent[]) => Promise<number>;
}

type StartFailure = "too_old" | "not_downloaded" | "not_started" | "keeps_crashing" | "stopped";

/** How Python is doing in the offline edition. `share` is how much of it has been downloaded. */
type RuntimeStatus =
  | { phase: "loading"; share: number }
  | { phase: "ready"; storage?: string }
  | { phase: "failed"; why: StartFailure };
