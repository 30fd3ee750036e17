import { whileCurrent } from "./referee/connection.js";

/** Runs writes one piece of work at a time, in the order given. A piece that fails does not hold up the next. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  add<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#last.then(() => whileCurrent(work));
    this.#last = done.catch(() => undefined);
    return done;
  }
}
