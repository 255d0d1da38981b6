// The app: a device with a screen. The table and every sheet are handed it, and reach all else by it.

/** @import {Platform} from "../device/device.js" */
/** @import {T} from "../ui/language.js" */
/** @import {Messages} from "../ui/messages.js" */
/** @import {Sheets} from "../ui/sheets.js" */
import { Device } from "../device/device.js";
import { Navigation } from "./navigation.js";
import { screensOf } from "./screens.js";

export class App extends Device {
  /** @param {Platform} platform @param {{t: T, sheets: Sheets, messages: Messages}} screen */
  constructor(platform, { t, sheets, messages }) {
    super(platform);
    this.t = t;
    this.sheets = sheets;
    this.messages = messages;
    /** To another game. */
    this.go = new Navigation(this);
    /** A screen. */
    this.open = screensOf(this);
  }
}
