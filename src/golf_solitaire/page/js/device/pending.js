// Work that has started and not yet finished, so that `Device.idle` can wait for it.

/** @extends {Set<Promise<unknown>>} */
export class Pending extends Set {
  /** Hold a promise until it settles, and pass on its outcome. @template T @param {Promise<T>} work */
  track(work) {
    this.add(work);
    return work.finally(() => this.delete(work));
  }
}
