// Until its owner gives a site a storage name, its games are stored under the name of its folder.

/** @import {Device} from "./device.js" */
import { belongingsIn } from "../club/history/belongings.js";
import { Profile } from "./profile/profile.js";
import { Storage } from "./profile/storage.js";

/**
 * Move everything from the folder's storage into the device's. This runs at every opening, since
 * an old tab may still be playing there.
 * @param {Device} device @param {string} name of the folder's storage
 */
export async function adoptFolderGames(device, name) {
  const { profile, local, sync } = device;
  if (name === device.name || profile.trouble) return;
  const old = new Profile(new Storage(name), profile.now);
  if (await old.open()) {
    old.rescue(JSON.parse(local.get(name) ?? "null"));
    sync.hasBroughtGames ||= old.saved.games.size > 0;
    await profile.putAside(await old.others());
    await profile.note({
      unsent_holes: { ...old.info.unsent_holes, ...profile.info.unsent_holes },
    });
    await profile.add(belongingsIn(old.saved));
  }
  if (old.trouble || profile.trouble) return;
  // If the old storage stayed, its games would come back after an erasure.
  indexedDB.deleteDatabase(name);
  local.set(name, "null");
}
