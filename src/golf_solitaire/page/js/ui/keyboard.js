// What a key means, on any layout.

/** The letter typed or, in another script, the one that English has on that key. @param {KeyboardEvent} event */
export function latinLetter({ key, code }) {
  return (/^\p{Script=Latin}$/u.test(key) ? key : /^Key(.)$/.exec(code)?.[1])?.toLowerCase();
}
