import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  firstWeekday,
  localeOf,
  rankLanguages,
  translator,
} from "../../src/golf_solitaire/page/js/ui/language.js";

const WORDS = new URL("../../src/golf_solitaire/page/words/", import.meta.url);
const read = async (language) => JSON.parse(await readFile(new URL(`${language}.json`, WORDS)));

test("the first language that is offered is chosen, whatever its region", () => {
  function chosen(browser, setting = "auto") {
    const [language] = rankLanguages(browser, setting);
    return `${language} ${localeOf(browser, language)}`;
  }
  assert.equal(chosen(["de-AT", "en"]), "de de-AT");
  assert.equal(chosen(["nl", "pt-PT", "en"]), "pt-BR pt-PT");
  assert.equal(chosen(["nl"]), "en en-NL");
  assert.equal(chosen(["en-US", "de-CH"], "de"), "de de-CH");
  assert.equal(chosen(["de"], "xx"), "de de-DE");
  assert.equal(chosen(["C"]), "en en-US");
  assert.equal(chosen(["de-CH@euro"]), "de de-CH");
});

test("plurals, forms and lists", async () => {
  const t = translator(read);
  await t.load(["en-GB"], "auto");
  assert.equal(t("chart.games", { count: 1 }), "1 game");
  assert.equal(t("chart.games", { count: 1200 }), "1,200 games");
  assert.equal(t("replay.cost.exact", { count: 1, decimals: 1 }), "This cost 1.0 strokes.");
  assert.equal(t("replay.final", { score: -3 }), "Final score: −3");
  const refusal = t("refusal.only", { ranks: ["6", "8"], waste: "7C" });
  assert.equal(refusal, "Only a 6 or an 8 goes on a 7");
  assert.equal(t("terms.deal", { deal: "{{deal}} <b>" }), "Deal {{deal}} <b>");
});

test("a language that cannot be had is named, and the next best stands in for it", async () => {
  let held = ["en", "ru"];
  const t = translator((language) => (held.includes(language) ? read(language) : read("none")));
  assert.deepEqual([await t.load(["ja", "ru"], "auto"), t.language], ["ja", "ru"]);
  assert.deepEqual([await t.load(["en"], "de"), t.language], ["de", "ru"]);
  held = ["de"];
  assert.deepEqual([await t.load(["en"], "de"), t.language], [null, "de"]);
});

test("where the browser does not say which day starts the week, the page agrees with one that does", () => {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const regions = letters.flatMap((first) => letters.map((second) => first + second));
  // Unicode has changed its mind on these, so the answer depends on the version of Node.
  const unsettled = ["AE", "IS"];
  const wrong = regions.filter((region) => {
    const locale = new Intl.Locale("en", { region });
    const isCurrent = locale.region === region && !unsettled.includes(region);
    return isCurrent && firstWeekday({ region }) !== firstWeekday(locale);
  });
  assert.deepEqual(wrong, []);
  assert.deepEqual(
    ["PT", "IL", "EG", "DE"].map((region) => firstWeekday({ region })),
    [7, 7, 6, 1],
  );
});
