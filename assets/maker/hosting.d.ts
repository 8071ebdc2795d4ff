// What passes between the build, the page, its Worker and its service worker.

/** A file of a release, as the build lists it. */
interface Listed {
  size: number;
  integrity: string;
  rare: boolean;
}

/** release.json: the folder of the newest release, its page's digest, and its files. */
interface Release {
  name: string;
  page: string;
  files: Record<string, Listed>;
}

interface Question {
  action: string;
  values: object;
  files: Files;
}

type ToPython = { id: number; question: Question } | { name: string; file: Blob };

type FromPython =
  | { kind: "needs"; name: string }
  | { kind: "started" }
  | { kind: "progress"; id: number; progress: Progress }
  | { kind: "reply"; id: number; reply: Answer }
  | { kind: "unreached" }
  | { kind: "unsupported" }
  | { kind: "failed"; why: string };
