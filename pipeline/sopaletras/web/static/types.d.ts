// The shapes that the scripts share: the server's records, with what the page adds to them.
type Point = number[]; // x, y, in the page's unit
type Cell = number[]; // row, column, from 1

interface Word {
  word: string;
  found: boolean;
  cells?: Cell[];
  direction?: string;
  bent?: boolean;
  note?: string;
  box?: Point[];
  colour?: string; // absent until the server has placed it
  repeats?: number;
  suggestion?: { cells: Cell[]; text: string; start: Cell };
  others?: { cells: Cell[] }[];
  clue?: string;
  candidates?: string[];
  marked?: boolean;
  mark_doubtful?: boolean;
  isOwn?: boolean; // the user typed it
}

interface Puzzle {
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
  set_aside?: "answer_key" | "duplicate";
  copy_of?: string;
  hints?: [string, number][]; // how much of each word has been revealed
  ticks?: string[]; // the words that the player has found; earlier releases kept them among the hints
  strays?: { cells: Cell[] }[];
  pen?: [number, number, number[]][] | null;
  verdicts?: [string, boolean][]; // marks that the teacher has corrected
  fixes?: { cell: Cell; letter: string }[];
  offers?: string[];
  add?: string; // typed words that the server has not seen
  stale?: boolean; // changed since the server placed its words
}

interface Page {
  page: number;
  total: number;
  status: string;
  message: string | null;
  width: number | null;
  height: number | null;
  unit: string | null;
  puzzles: Puzzle[];
  warnings: string[];
  frames: { warning: string; box: Point[] }[];
  solutions?: object[];
  back?: boolean;
  sheets?: { sheet: number; status: string; message?: string | null; warnings?: string[] }[];
  changed?: number; // when, so that of two tabs the later change wins
}

interface View {
  subject: string; // the page and the grid that the rest is about
  selected: string | null;
  box?: number[];
  scroll?: number;
}

type Mode = "solving" | "playing" | "grading";

interface Session {
  id: number;
  file: File;
  password: string;
  typed: string;
  pages: Page[];
  pageAt: number;
  puzzleAt: number;
  undo: Page[];
  redo: Page[];
  isGrading?: boolean;
  onlyLeft?: boolean;
  view?: View;
}
