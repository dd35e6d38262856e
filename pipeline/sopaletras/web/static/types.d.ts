// The shapes that the scripts share: the engine's records, with what the page adds to them.
type Point = number[]; // x, y, in the page's unit
type Cell = number[]; // row, column, from 1

interface Word {
  id?: string;
  read?: string; // its text, before any edit
  word: string;
  found: boolean;
  cells?: Cell[];
  direction?: string;
  bent?: boolean;
  note?: string;
  box?: Point[];
  colour?: string; // absent until the engine has placed it
  repeats?: number;
  suggestion?: { cells: Cell[]; text: string; start: Cell };
  others?: { cells: Cell[] }[];
  clue?: string;
  candidates?: string[];
  marked?: boolean;
  mark_doubtful?: boolean;
  isOwn?: boolean; // the user typed it
  isOpen?: boolean; // a clue with no sure answer
  hints?: number; // how much of it has been revealed
  isTicked?: boolean;
  tickedAt?: Cell[];
  verdict?: boolean; // the teacher's, over the pen's
}

interface Puzzle {
  id?: string;
  origin?: string; // the reading that its grid comes from
  grid: string[];
  tokens?: string[][];
  centres: (Point | null)[][] | null;
  unsure: Cell[];
  doubts: [number, number, Record<string, number>][];
  filled?: [number, number, string][];
  words: Word[];
  leftover: string;
  asked?: number;
  title?: string;
  sheet?: number;
  folio?: string;
  set_aside?: "answer_key" | "duplicate" | "by_hand";
  name?: string;
  copy_of?: string;
  strays?: { cells: Cell[] }[];
  pen?: [number, number, number[]][] | null;
  dismissed?: string[]; // strays, by their cells
  removed?: string[]; // entries, by their keys
  isUnlisted?: boolean; // it was read with no list
  fixes?: { cell: Cell; letter: string }[];
  mended?: Pick<Puzzle, "grid" | "tokens">; // as its words, once placed anew, put it right
  offers?: string[];
  stale?: boolean; // changed since the engine placed its words
}

interface Page {
  id: string;
  page: number;
  part?: Part; // the file that a class's sheet is in
  number: number; // in its own file
  total: number;
  status: string;
  message: string | null;
  width: number | null;
  height: number | null;
  unit: string | null;
  puzzles: Puzzle[];
  warnings: string[];
  frames: { warning: string; box: Point[]; shownAt?: Point[] }[];
  gone?: Puzzle[]; // grids that were removed or boxed again
  checked?: Point[][]; // the boxes of entries that were edited
  solutions?: object[];
  back?: boolean;
  sheets?: {
    sheet: number;
    status: string;
    message?: string | null;
    warnings?: string[];
    back?: boolean;
    outline?: Point[];
    _name_line?: string;
  }[];
  _name_line?: string; // a JPEG
  missing?: string[]; // pupils
  locked?: boolean; // it needs a password
  dismissed?: string[]; // warnings
  picture?: string; // a JPEG, of a page that is shown flat
}

interface Flat extends Pick<Page, "picture" | "width" | "height" | "frames"> {
  centres: Puzzle["centres"][]; // of each puzzle, sheet by sheet
}

interface View {
  subject: string; // the page and the grid that the rest is about
  selected?: string | null;
  box?: number[];
  scroll?: number;
}

type Mode = "solving" | "playing" | "grading" | "class";

interface Target {
  page: string | number; // its id
  puzzle?: string;
  word?: string;
}

interface Edit {
  id: string;
  kind: string;
  at: Target[];
  [detail: string]: any;
}

type Answer = Pick<Puzzle, "words" | "leftover" | "unsure" | "filled" | "strays" | "mended">;
type LookUp = (key: string) => Answer | undefined;

interface Question {
  key: string;
  request: Record<string, any>;
}

// One of a class's files. Its saved worksheet gives a blank's names, and the answers to its clues.
interface Part {
  id: string;
  name: string;
  names?: string[];
  answers?: string[][];
}

interface ReadPart {
  count?: number; // of its pages
  thumbnails?: string[];
  failure?: string;
}

interface Layout {
  name: string;
  roster: string[];
  blank?: Part | null;
  sheets: { id: string; part: Part; number: number; page: number }[];
  unread: Part[];
}

interface Worksheet extends Pick<Stored, "id" | "name" | "thumbnail" | "progress"> {
  request: Record<string, any>;
  grids: string[][];
  names: string[];
  answers: string[][];
  remarks: string;
}

interface Work {
  isGrading?: boolean;
  start?: Partial<Layout> & { files?: Part[] }; // what a class had before any edit
  parts?: Record<string, ReadPart>;
  readings: Page[];
  edits: Edit[];
  answers: Record<string, Answer>;
}

interface Derived {
  pages: Page[];
  layout: Layout;
  questions: Question[];
  answers: Record<string, Answer>; // those that were needed
}

interface Progress {
  kind: string;
  found?: number;
  total?: number;
  count?: number;
}

interface Kept extends Work {
  id: number;
  name: string;
  typed: string;
  undone: Edit[];
  pageAt: number;
  puzzleAt: number;
  isPlaying?: boolean;
  isAtTable?: boolean;
  onlyLeft?: boolean;
  view?: View;
  graded?: string; // what a class's readings were graded from
  blankFault?: string;
  earlierIds?: Record<string, string>; // of words, in a class of format 4
  thumbnail?: string;
  progress?: Progress;
}

interface Stored extends Kept {
  format: number;
  locked: boolean;
}

interface Session extends Kept {
  file?: File; // a class has parts
  password: string;
  saved: string[]; // the ids of the edits that the database had when this tab last looked
}

interface Source {
  file: File;
  password?: string;
}

interface Listing {
  version: string;
  files: { path: string; bytes: number; hash: string }[];
}

interface Asking {
  route: string;
  fields: Record<string, any>;
  files: File[];
  signal?: AbortSignal;
}

type Engine = (asking: Asking) => AsyncGenerator<any>;
