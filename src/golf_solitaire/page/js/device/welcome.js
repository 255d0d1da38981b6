// A new player starts on easy deals, with a guide.

/** @import {Choices} from "../club/settings.js" */

/** These are dated at the start of time, so that any choice a player makes replaces them. @type {Choices} */
export const WELCOME = { grade: [0, "easy"], guided: [0, true] };
