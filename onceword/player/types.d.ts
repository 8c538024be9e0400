/** A row and a column. On a wrapping grid it may lie outside the rectangle. */
type Point = [row: number, col: number];

/** The offset from one letter to the next. */
type Step = [down: number, across: number];

/** Cells a step apart. */
type Run = { start: Point; step: Step; length: number };

/** A word of a puzzle file. Without the key it has no `row`, `col` or `step`. */
type WordRecord = {
  text: string;
  letters: string;
  row?: number;
  col?: number;
  step?: Step;
  secret?: boolean;
  /** What the list shows, if not `text`. */
  label?: string;
  /** The number of cells, if not that of the code points in `letters`. */
  length?: number;
};

type PuzzleRecord = {
  title: string;
  language: string;
  rules: { directions: "all" | "any" | string[]; wrap: boolean; max_step: number | null };
  grid: (string | null)[][];
  words: WordRecord[];
  message: string | null;
  play: {
    id: string;
    number: number;
    heading: string;
    title?: string;
    /** The listed words, by their places in `words`. */
    order: number[];
    section?: string;
    caption?: string;
    difficulty?: string;
    rules?: string;
    /** The letters that are shown in another form. */
    shown?: Record<string, string>;
    list: "words" | "clues" | "lengths" | "scrambled" | "no-vowels" | "none";
    /** The word bank, by places in `words`. */
    bank?: number[];
    /** The cells to shade. */
    firsts?: Point[];
    /** Its lines, in pieces. One that is a hidden word has that word's letters. */
    passage?: [text: string, letters: string][][];
    reference?: string;
    numbers?: boolean;
    unlisted?: boolean;
    rightToLeft?: boolean;
  };
};

type Word = {
  index: number;
  text: string;
  label: string;
  letters: string;
  length: number;
  secret: boolean;
  key: Run | null;
};

/** All that is kept of a game between visits. */
type Progress = {
  found: { word: number; run: Run }[];
  misses: number;
  hints: number;
  milliseconds: number;
  revealed: boolean;
  solved: boolean;
  paused: boolean;
  /** Whether the answers were shown before the puzzle was solved. */
  peeked: boolean;
  hint: { word: number; cells: number } | null;
  beforeRestart: Progress | null;
};

type Verdict =
  | { kind: "found"; words: Word[]; run: Run; clearsMiss?: boolean }
  | { kind: "again" | "elsewhere"; words: Word[] }
  | { kind: "miss"; words: [] };

/** A run as it is drawn. */
type Mark = {
  run: Run;
  kind: "found" | "revealed" | "selected" | "preview" | "hint";
  /** The word whose colour it takes. */
  word?: Word;
  /** Whether its letters are numbered in order. */
  numbered?: boolean;
};
