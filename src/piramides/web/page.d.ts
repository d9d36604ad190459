// The page's own types. Those of what it exchanges with a backend are generated, in `types.d.ts`.

type Piece = string;
type Tower = Piece[];
type Language = "es" | "en";
type State = TableState | CardsState;
/** A game as one person sees it. `kind` tells the two apart. */
type Scene = TableScene | CardsState;
type BackendName = "server" | "browser";
/** What a condition that fails leaves in a list. */
type Nothing = false | 0 | "" | null | undefined;
type Child = Node | string | Nothing;

type CallName = keyof Backend["calls"];
type BodyOf<Name extends CallName> = Backend["calls"][Name]["body"];
type ResultOf<Name extends CallName> = Backend["calls"][Name]["result"];
/** The calls that answer with a room's state. */
type RoomCommand = { [Name in CallName]: ResultOf<Name> extends State ? Name : never }[CallName];

interface CallOptions {
  /** The id of the room that the call is about. */
  room?: string;
  token?: string | null;
  seat?: number;
  /** That of the reply, if not the page's. */
  language?: Language;
  /** Hears each line of a streamed reply but the last, which is the result. */
  onProgress?: (progress: ReviewProgress) => void;
  /** Abandons the call. */
  signal?: AbortSignal;
  /** Whether it goes on after the page has moved to another screen. */
  outlivesScreen?: boolean;
  /** Whether the page does well without it. Then it is tried less often, and shows no notice. */
  canWait?: boolean;
}

/** What a subscription to a room reports. */
interface RoomListener {
  /**
   * `isFirst` marks the state that comes on connecting, and on each reconnection. One that was
   * polled has the time at which it was asked for.
   */
  state: (state: State, isFirst: boolean, askedAt?: number) => void;
  presence?: (presence: Presence) => void;
  /** Nothing more will come: the room is gone, or the token no longer works. */
  ended?: (code: string) => void;
}

/** How a call differs from one that posts JSON to `ui/NAME` and gets JSON. See `app/policy.py`. */
interface CallPolicy {
  route?: [method: string, path: string];
  constant?: string;
  reply?: "file" | "lines";
  seconds?: number;
  isJob?: boolean;
  ifRepeated?: string;
}

/** How calls reach one backend. */
interface Transport {
  /** Tries once. Throws a `Refusal` if the backend says no, and any other error if it is silent. */
  request: (
    name: CallName,
    body: any,
    options: CallOptions,
    timeoutMs: number,
    signals: (AbortSignal | undefined)[],
  ) => Promise<any>;
  /** Follows a room, as the token's seats or as a spectator. Returns the function that ends it. */
  subscribe: (room: string, token: string | null, listener: RoomListener) => () => void;
  usesTheNetwork: (name: CallName) => boolean;
}

interface Connection {
  backend: BackendName;
  /** Asks until the backend answers. Throws a `Refusal` if it says no. */
  call: <Name extends CallName>(
    name: Name,
    body?: BodyOf<Name>,
    options?: CallOptions,
  ) => Promise<ResultOf<Name>>;
  subscribe: Transport["subscribe"];
}

interface Page {
  element: HTMLElement;
  /** Redraws in a new language. A page without it is built again. */
  refresh?: () => void;
  leave?: () => void;
  /** Whether it opens scrolled to where it was left, even when not reached by Back. */
  keepsPlace?: boolean;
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

/** What the page needs to resume a game while Python is starting. See `offline/glimpse.py`. */
interface Glimpse {
  state: TableState;
  /** The state of the seat on turn, if this device holds it. */
  own: TableState | null;
  /** Whose turn follows that seat's, unless every move ends the game. */
  next: number | null;
  deck: Card[];
}

type StartFailure = "too_old" | "not_downloaded" | "not_started" | "keeps_crashing" | "stopped";

/** How Python is doing in the offline edition. `share` is how much of it has been downloaded. */
type RuntimeStatus =
  | { phase: "loading"; share: number }
  | { phase: "ready"; storage?: string }
  | { phase: "failed"; why: StartFailure };
