// Games from before the publisher named the site's storage are kept under its folder's name.

/** @import {Device} from "./device.js" */
import { copiesOf } from "../club/history/family.js";
import { mergeChoices } from "../club/settings.js";
import { folderStorageName, storageName } from "./host.js";
import { Profile } from "./profile/profile.js";
import { Storage } from "./profile/storage.js";

/** Move them over at every opening, since an old tab may still be playing there. @param {Device} device */
export async function adoptFolderGames({ profile, local }) {
  const name = folderStorageName();
  if (name === storageName() || profile.trouble) return;
  const old = new Profile(new Storage(name), profile.now);
  if (await old.open()) {
    const { saved, info } = old;
    old.rescue(JSON.parse(local.get(name) ?? "null"));
    await Promise.all([
      profile.add(copiesOf(saved.rounds.values(), saved.latestFirst())),
      profile.commit({
        choices: mergeChoices(profile.saved.choices, saved.choices),
        drills: saved.drills,
      }),
      profile.note({
        nickname: profile.info.nickname || info.nickname,
        challenges: profile.info.challenges.length ? profile.info.challenges : info.challenges,
      }),
    ]);
  }
  if (old.trouble || profile.trouble) return;
  // Or else they would come back after the player has erased them.
  indexedDB.deleteDatabase(name);
  local.set(name, "null");
}
