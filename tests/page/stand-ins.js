// Players who stand in for people, in the coach's tests and benchmarks.

/** Numbers from 0 to 1, the same for each seed. */
export function seeded(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
