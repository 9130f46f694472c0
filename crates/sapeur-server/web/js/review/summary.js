// A finished game as a whole: its figures, its luck, and where its time went.

import { $, element } from "../dom.js";
import { button, part } from "../parts.js";
import { Legend } from "../text/legend.js";
import { decimal, exactTime, percent, t } from "../text/words.js";
import { say } from "./words.js";

/** @import { Review } from "../net/api.js" */

/** @param {Review["metrics"]} metrics */
export function showMetrics(metrics) {
  const { elapsed_ms, paused_ms, solved_bbbv, bbbv, bbbv_per_second, efficiency, clicks, zini } = metrics;
  const figures = [
    [t("time"), exactTime(elapsed_ms)],
    [say("bbbv"), solved_bbbv < bbbv ? `${solved_bbbv}/${bbbv}` : String(bbbv), say("about_bbbv")],
    [t("bbbv_per_second"), bbbv_per_second === null ? "–" : decimal(bbbv_per_second, 2)],
    [say("clicks"), String(clicks)],
    [say("zini"), String(zini), say("about_zini")],
    [t("efficiency"), `${Math.round(100 * efficiency)}%`, say("about_efficiency")],
  ];
  if (paused_ms > 0) figures.splice(1, 0, [t("paused"), exactTime(Math.max(paused_ms, 10))]);
  if ($("metrics").textContent === figures.map(([name, value]) => name + value).join("")) return;
  $("metrics").replaceChildren(
    ...figures.map(([name, value, title]) =>
      element("div", title ? { title } : {}, part("dt", name), part("dd", value)),
    ),
  );
}

/** @param {Review} review */
function luckOf({ survival, moves }) {
  if (survival === null) return undefined;
  const n = moves.filter(({ probability = 0, grade }) => probability > 0 && grade !== "mine").length;
  const text = n === 0 ? "no_guesses" : "survival";
  return element("p", { id: "survival" }, say(text, { n, p: percent(survival) }));
}

/** @param {Review} review */
function playerOf({ moves, player_version }) {
  if (!moves.some(({ grade }) => grade === "forced_guess")) return undefined;
  return element("p", { id: "player-version" }, say("player_version", { n: player_version }));
}

/** @param {import("./stepper.js").Stepper} stepper */
export function summaryOf(stepper) {
  const waits = [...stepper.waits].map(([step, { waited_ms, safe, sentence }]) => {
    const time = exactTime(waited_ms);
    const when = say(step < stepper.moves.length ? "hesitation" : "last_hesitation", { time, n: step + 1 });
    const title = `${when}. ${new Legend().say(sentence).join("")}`;
    const looks = { title, "aria-label": title, "data-tone": safe.length > 0 ? "safe" : "guess" };
    const show = button(time, () => stepper.go(step), { value: String(step), ...looks });
    return part("li", show);
  });
  const hesitations = waits.length > 0 ? [part("h3", say("hesitations")), part("ol", ...waits)] : [];
  return [luckOf(stepper.review), playerOf(stepper.review), ...hesitations];
}
