// What passes between the page, its Worker and kitgen/browser/.

type Bytes = Uint8Array<ArrayBuffer>;
type Files = Record<string, Bytes>;

/** A row of the table. `unknown` has the names typed under "apart" that fit nobody. */
interface Pupil {
  id: number;
  name: string;
  level?: string | null;
  group?: string | null;
  apart: number[];
  print?: string | number | null;
  language?: string | null;
  on_list: boolean;
  returned?: boolean;
  school_id?: string | null;
  listed_as?: string | null;
  unknown?: string;
}

interface Progress {
  task: string;
  done: number;
  total: number;
}

interface Problem {
  text: string;
  control?: string | null;
  row?: number | null;
  source?: string | null;
}

interface Kit {
  title: string;
  summary: string;
  files: { name: string; audience: "players" | "host"; label: string; detail: string }[];
}

interface Round {
  activity: string;
  title: string;
  lesson: string | null;
  tables: MarkedTable[];
  in_batch: boolean;
  players: string[];
  other_sheets: string[];
  values: Record<string, unknown>;
}

interface MarkedTable {
  key: string;
  group: number;
  puzzles: number;
  /** With each one's right letters, and the letter of each question's last choice. */
  pupils: { id: number; letters: string; last: string }[];
}

type Column = "solved" | "answers" | "hints" | "note";
type Cells = Partial<Record<Column, string>> & { verdicts?: Record<string, string> };
/** By a pupil's id, or a table's key. */
type Grid = Record<string, Cells>;
/** By round. Nothing in it is empty. */
type Marks = Record<string, Grid>;

interface AboutClass {
  marks: Marks;
  pupils: Pupil[];
  rounds: Round[];
  font: string;
  can_undo: boolean;
}

interface Answer {
  files: Files;
  problems?: Problem[];
  notices?: string[];
  kits?: Kit[];
  zip?: string;
  class?: AboutClass;
  pupils?: Pupil[];
  marks?: Marks | null;
  suggestions?: { id: number; level: string; text: string }[];
  unit?: object | null;
  changed?: boolean;
  changes?: string[];
  doubts?: string[];
  other_class?: boolean;
  games?: string[];
  title?: string;
  width?: number;
  pages?: number;
}

/** A class in the browser's storage, where each part has a store. This is a stored format. */
interface Kept {
  name: string;
  /** Its folder, zipped, from when it has a round. */
  folder?: { revision: string; zip: Bytes };
  draft?: Draft;
  font?: Font;
}

type Part = "folder" | "draft" | "font";

/** The table and the marks as they now are, and what Undo needs. */
interface Draft {
  /** Stays the same when the class is renamed. */
  identity: string;
  revision: string;
  pupils: Pupil[];
  doubts: string[];
  /** All of them. A draft that has never had any lacks this. */
  marks?: Marks;
  /** Each change, with the class as it was before. */
  history: (Step & { name: string; pupils: Pupil[]; doubts: string[]; marks?: Marks })[];
  /** Set once the history has dropped a change. */
  forgot?: boolean;
  /** What the host has chosen for the next round, if anything. */
  planned?: { settings: Record<string, unknown>; game: string };
  saved?: { revision: string; at: number };
}

interface Step {
  what: string;
  cell?: string;
  /** Set where it made the folder, or changed it. The folder holds what undoes a change to it. */
  rounds?: "first" | "changed";
}

interface Font {
  file: string;
  bytes: Bytes;
}
