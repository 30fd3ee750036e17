/** Runs work one piece at a time, in the order given. A piece that fails does not hold up the next. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  add<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#last.then(work);
    this.#last = done.catch(() => undefined);
    return done;
  }

  /** Stops waiting for what is under way, such as a write that a lost connection left unanswered. */
  abandon(): void {
    this.#last = Promise.resolve();
  }
}
