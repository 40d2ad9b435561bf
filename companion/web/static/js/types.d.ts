// What the server sends, for the type checker only. See view_json.py, game_json.py, counter_json.py and records.py.

type Order = { do: string } & Record<string, unknown>;
type Marks = Record<string, unknown>;
type Offer = { label: string; move: Order };
type Field = { label: string; default: number; options: { label: string; move: Order | null; then: Field[] }[] };

interface Game {
  name: string;
  title: string;
  players: { name: string; computer: string | null; gone: boolean }[];
  seat: number;
  turn: number;
  over: boolean;
  canJoin: boolean;
  fewestPlayers: number;
  seatingNote: string;
}

interface CountedDie {
  id: number;
  face: number | null;
  second: number | null;
  sure: boolean;
  succeeds: boolean;
  box: [number, number, number, number] | null;
}

interface CountedRoll {
  figure: string;
  byFace: number[];
  total: number;
  doubt: string;
  note: string;
  otherCount: string;
  logo: number | null;
  photo: number | null;
  dice: CountedDie[];
}

interface Counter {
  target: number;
  targets: number[];
  roll: CountedRoll | null;
  earlier: string[];
  wayOut: string;
}

interface View {
  revision: number;
  counter: Counter | null;
  seen: Marks;
  committed: string;
  gameId: number | null;
  game: Game; // null before the first game, when only the screens that allow for that are shown
  headline: string;
  draft: string;
  message: string;
  listing: object | null;
  inviting: boolean;
  coach: boolean;
  handsFree: boolean;
  canRedo: boolean;
  computerPlays: boolean;
  due: number;
  logo: number | null;
  dice: { face: number | null; sure: boolean; second: number | null }[];
  hand: View["dice"];
  aside: number[];
  keeps: Record<string, string>;
  report: { number: number; seconds: number } | null;
  resultForm: Field[];
  unfinished: { player: string; turn: number };
  lastRoll: { player: string; faces: number[]; index: number; mark: string } | null;
}

interface Setup {
  camera: boolean;
  longestName: number;
  uploadMegabytes: number;
}

interface SheetLine {
  index: number;
  mark: string;
  move: Order;
  kind: string;
  phase: string;
  dice: number[];
  choosable: number[];
  others: Offer[];
  words: string;
  corrected: boolean;
}

interface SheetRow {
  turn: number | null;
  player: string;
  start: number;
  count: number;
  mark: string;
  lines: SheetLine[];
  results: Order[];
  words: string;
  unconfirmed: boolean;
}

interface Sheet {
  gameId: number;
  game: Game;
  rows: SheetRow[];
  resultForm: Field[];
}

interface Navigator {
  audioSession?: { type: string }; // Safari's
}
