// The page's one kind of event. Calls go down the layers, and these go up.

/** An `EventTarget` whose events are typed. @template {Record<string, unknown>} Details by name */
export class Events extends EventTarget {
  /**
   * @template {keyof Details & string} Name
   * @param {Name} name @param {(detail: Details[Name]) => unknown} listener
   * @param {AbortSignal} [until]
   */
  on(name, listener, until) {
    const hear = (/** @type {any} */ event) => listener(event.detail);
    this.addEventListener(name, hear, { signal: until });
  }

  /** @template {keyof Details & string} Name @param {Name} name @param {Details[Name]} [detail] */
  emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
