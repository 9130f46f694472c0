// Joins the page's controls to the scene.

import * as board from "./board.js";
import { $, complain } from "./dom.js";
import * as imports from "./imports.js";
import * as keys from "./keys.js";
import * as pointer from "./pointer.js";
import { showRecords } from "./records.js";
import * as settings from "./settings.js";
import * as setup from "./setup.js";
import * as share from "./share.js";
import { customGame, newGame, play, playLayout, route, scene } from "./stage.js";

await settings.apply();
document.body.classList.add("ready");

/** @type {pointer.Act} */
const act = (intent, index) => play()?.act(intent, index);
pointer.listen(act);
keys.listen(act);
setup.listen(newGame, customGame);
settings.listen();
imports.listen();
share.listen();

/** @param {(replay: import("./replay.js").Replay) => void} move */
function scrub(move) {
  const replay = play()?.replay;
  if (replay) move(replay);
  scene?.draw();
}

function retry() {
  const { review, rivalMs } = play() ?? {};
  if (review) playLayout(review, rivalMs).catch(complain);
}

/** @type {Record<string, () => void>} */
const COMMANDS = {
  restart: () => newGame(),
  retry,
  pause: () => play()?.togglePause(),
  resume: () => play()?.togglePause(),
  hint: () => play()?.hint().catch(complain),
  odds: () => scene?.toggleOdds(),
  review: () => play()?.toggleReview(),
  "close-review": () => play()?.toggleReview(),
  back: () => scrub((replay) => replay.go(replay.step - 1)),
  forward: () => scrub((replay) => replay.go(replay.step + 1)),
  skip: () => scrub((replay) => replay.skip()),
  records: showRecords,
};

/** Where the focus goes after a command whose own button may vanish. @type {Record<string, string>} */
const NEXT_FOCUS = { pause: "resume", review: "scrubber", "close-review": "review" };

for (const [id, command] of Object.entries(COMMANDS)) {
  $(id).addEventListener("click", (event) => {
    command();
    if (id in NEXT_FOCUS) $(NEXT_FOCUS[id]).focus();
    else if (["restart", "retry", "resume", "hint"].includes(id) && event.detail === 0) board.focus();
  });
}

const scrubber = $("scrubber", HTMLInputElement);
scrubber.oninput = () => scrub((replay) => replay.go(scrubber.valueAsNumber));

for (const button of document.querySelectorAll("button")) {
  const { opens } = button.dataset;
  if (opens) button.addEventListener("click", () => $(opens, HTMLDialogElement).showModal());
}
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}

addEventListener("hashchange", route);
setup.showChoice(setup.choice);
route();
