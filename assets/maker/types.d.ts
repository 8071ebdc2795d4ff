// What passes between the page, its Worker and kitgen/browser/.

type Bytes = Uint8Array<ArrayBuffer>;
type Files = Record<string, Bytes>;
type Pupil = { name: string; [column: string]: string | string[] | null };

interface Ask {
  id: number;
  action: string;
  values: object;
  files: Files;
}

interface Progress {
  task: string;
  done: number;
  total: number;
}

interface FromWorker {
  id: number;
  progress?: Progress;
  reply?: Answer;
  failure?: string;
  unreached?: boolean;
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
  zip: string;
  files: { name: string; audience: "players" | "host"; label: string; detail: string }[];
}

interface Round {
  activity: string;
  title: string;
  players: string[];
  values: Record<string, unknown>;
}

interface Answer {
  files: Files;
  problems?: Problem[];
  notices?: string[];
  kits?: Kit[];
  class?: { pupils: Pupil[]; rounds: Round[] };
  pupils?: Pupil[];
  round?: number;
  doubts?: number;
  title?: string;
  width?: number;
  pages?: number;
}

/** A class in the browser's storage. This is a stored format. */
interface Saved {
  name: string;
  revision: string;
  zip: Bytes;
}

/** What the build writes above the service worker: its folder, and the size of each usual file. */
declare const RELEASE: { name: string; sizes: Record<string, number> };
