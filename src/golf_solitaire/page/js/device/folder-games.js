// Games from before the publisher named the site's storage are kept under its folder's name.

import { copiesOf } from "../club/history/family.js";
import { mergeChoices } from "../club/settings.js";
import { folderStorageName, storageName } from "./host.js";
import { Profile } from "./profile/profile.js";
import { Storage } from "./profile/storage.js";

/** Move them over at every opening, since an old tab may still be playing there. @param {Profile} profile */
export async function adoptFolderGames(profile) {
  const name = folderStorageName();
  if (name === storageName() || profile.trouble) return;
  const old = new Profile(new Storage(name), profile.now);
  if (await old.open()) {
    const { saved, info } = old;
    old.rescue(JSON.parse(localStorage.getItem(name) ?? "null"));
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
  localStorage.removeItem(name);
}
