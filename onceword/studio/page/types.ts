// What the server sends and takes. routes.py is the other side.

export type Values = Record<string, unknown>;

export interface Field {
  name: string;
  label: string;
  kind: "switch" | "integer" | "number" | "text" | "long" | "file" | "parsed";
  help: string;
  heading: string;
  unset: string;
  least: number | null;
  most: number | null;
  choices: [string | number, string][];
  suggestions: string[];
  repeatable: boolean;
  negatable: boolean;
  spellings: string[];
  outputs: string[];
  panel?: string;
  inView?: boolean;
  inSections?: boolean;
}

export interface Builtin {
  name: string;
  about: string;
  title?: string;
}

export interface Catalog {
  fields: Field[];
  checkFields: Field[];
  styles: Builtin[];
  shapes: Builtin[];
  pictures: Builtin[];
  themes: Builtin[];
  collections: Builtin[];
  sources: string[];
  mostMegabytes: number;
}

export interface Change {
  text: string;
  options: Values;
  leaveOut: string[];
}

export interface Problem {
  kind: string;
  message: string;
  option?: string | null;
  words?: string[];
  changes?: Change[];
  puzzle?: Puzzle;
  others?: number;
}

/** Any answer may be one of these instead. */
export interface Failure {
  problem?: Problem;
  stopped?: boolean;
}

export interface Job {
  id: number;
  kind: string;
  state: "running" | "done" | "failed" | "cancelled";
  progress: [number, number] | null;
  revision?: string;
  problem?: Problem;
  result?: {
    files?: string[];
    pages?: number | null;
    preflight?: string[];
    notes?: string[];
    status?: number;
    summary?: string;
    hasErrors?: boolean;
    readings?: ReadingInBrief[];
    accounts?: string[][];
  };
}

export interface State {
  revision: string;
  stamp: string;
  values: Values;
  exists: boolean;
  fault?: Problem;
  conflict?: boolean;
  folder: string;
  isBuilt: boolean;
  canUndo: boolean;
  canRedo: boolean;
  job: Job | null;
  progress: [number, number] | null;
}

export type Edit = { section?: number | null } & (
  | { options: Values }
  | { lists: List[]; title?: string; as_pool?: boolean }
  | { move_to: number | null }
  | { add: true }
);

export interface Entry {
  word: string;
  clue: string;
  fault?: string;
  stops?: boolean;
}

export interface List {
  title: string;
  entries: Entry[];
  own: Record<string, string | number>;
}

export interface Reading {
  text: string;
  options: Values;
  lists: List[];
  count: number;
}

export interface Words extends Failure {
  lists?: List[];
  title?: string;
  notes?: { text: string; isWarning: boolean }[];
  isOwn?: boolean;
  asPool?: boolean;
  question?: Problem;
  choices?: Reading[];
  others?: Reading[];
}

export interface Puzzle {
  number: number;
  title: string;
  section: number;
  level: number;
  firstWord: string;
}

export interface Sketch extends Failure {
  first?: number;
  count?: number;
  puzzle?: Puzzle;
  picture?: string;
}

export interface Outline extends Failure {
  stamp: string;
  puzzles: (Puzzle & { puzzle: number; solution: number })[];
  pages: number;
  isBound: boolean;
  boundOnRight: boolean;
  preflight: string[];
  notes: string[];
  repeats: string;
}

/** A control, with the means to show a value that was set elsewhere. */
export interface Control {
  element: HTMLElement;
  show(value: unknown, inherited?: unknown): void;
}

/** Saves a value, and gives back the reason if it is refused. */
export type Save = (value: unknown) => Promise<Problem | undefined>;

export interface ReadingInBrief {
  name: string;
  file: string;
  doubts: number;
  isSound: boolean;
}

export interface Correction {
  grid: (string | null)[][];
  listed: string[];
}

export interface AsRead extends Correction {
  key: string;
  picture: string;
  doubtful: [number, number][];
  doubtfulWords: string[];
}

/** What is checked. With no batch, it is the project's own book. */
export interface Subject {
  batch: string | null;
  names: string[];
  options: Values;
  corrections: Record<string, Correction>;
}
