// Input that cannot be used. The screens put its code and facts into words.

export class GolfError extends Error {
  /** @param {string} code @param {Record<string, any>} [facts] */
  constructor(code, facts = {}) {
    super(code);
    this.code = code;
    this.facts = facts;
  }
}

/** For work that nobody waits for. A fault in the code is still raised. @param {unknown} error */
export function ignoreRefusal(error) {
  if (!(error instanceof GolfError)) throw error;
}

/** @param {unknown} condition @param {string} code @param {Record<string, any>} [facts] @returns {asserts condition} */
export function require(condition, code, facts) {
  if (!condition) throw new GolfError(code, facts);
}
