// The ways in which work can end early that the page knows of, each with what it tells the host.

export class Failure extends Error {}

export class Stopped extends Failure {
  message = "Stopped. Nothing was changed.";
}

export class Crashed extends Failure {
  message = "The browser stopped kitgen partway. Close other tabs, and try again.";
}

export class Unreached extends Failure {
  message = "A part of kitgen could not be fetched. Check the connection, and try again.";
}

export class WrongFile extends Failure {
  /** @param {string} name */
  constructor(name) {
    super(
      `The site did not send the right file for a part of kitgen (${name}). If this network asks ` +
        "you to sign in, do that. Then reload the page. If it happens again, tell whoever runs the site.",
    );
  }
}

export class NotStarted extends Failure {
  message = "This page could not start. Check the connection, close other tabs, and try again.";
}

export class Unsupported extends Failure {
  message =
    "This browser cannot run kitgen: it is too old, or has WebAssembly switched off. " +
    "Use a recent Chrome, Edge, Firefox or Safari.";
}
