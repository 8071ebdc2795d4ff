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
  in_batch: boolean;
  players: string[];
  other_sheets: string[];
  values: Record<string, unknown>;
}

interface AboutClass {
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

/** The table as it now is, and what Undo needs. */
interface Draft {
  /** Stays the same when the class is renamed. */
  identity: string;
  revision: string;
  pupils: Pupil[];
  doubts: string[];
  /** Each change, with the class as it was before. */
  history: (Step & { name: string; pupils: Pupil[]; doubts: string[] })[];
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
