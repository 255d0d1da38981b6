// A new player starts on easy deals, with a guide, unless the publisher's defaults say otherwise.

/** @import {Choices} from "../club/settings.js" */
import { SITE_DEFAULTS } from "../club/settings.js";

/** These are dated at the start of time, so that any choice a player makes replaces them. @type {Choices} */
export const WELCOME = {
  ...(!("grade" in SITE_DEFAULTS) && { grade: [0, "easy"] }),
  ...(!("guided" in SITE_DEFAULTS) && { guided: [0, true] }),
};
