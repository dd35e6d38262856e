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
  hints?: [string, number][]; // how much of each word has been revealed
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
}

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
}
