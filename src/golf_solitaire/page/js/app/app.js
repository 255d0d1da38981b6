// The app is a device with a screen. The table and the sheets reach everything else through it.

/** @import {Platform} from "../device/device.js" */
/** @import {T} from "../ui/language.js" */
/** @import {Messages} from "../ui/messages.js" */
/** @import {Sheets} from "../ui/sheets.js" */
import { Device } from "../device/device.js";
import { Navigation } from "./navigation.js";
import { screensOf } from "./screens.js";
import { Seating } from "./seating.js";

export class App extends Device {
  /** @param {Platform} platform @param {{t: T, sheets: Sheets, messages: Messages}} screen */
  constructor(platform, { t, sheets, messages }) {
    super(platform);
    this.t = t;
    this.sheets = sheets;
    this.messages = messages;
    this.go = new Navigation(this);
    this.seating = new Seating(this);
    this.open = screensOf(this);
  }
}
