// A finished job on the page: its panel, with downloads, games to step through, and the command that gives the same.

import { download, make, quietButton } from "./dom.js";
import { textsOf } from "./fields.js";

const PNG_SCALE = 2.5;

export function showAnswer(output, job, question) {
  // The server's templates have escaped every value, and the page's policy allows no script or style inside HTML.
  if (question.command === "report") {
    const inside = job.html.slice(job.html.indexOf("<main>") + "<main>".length, job.html.lastIndexOf("</main>"));
    const onclick = () => download(`${question.deck.name}.html`, job.html, "text/html");
    output.replaceChildren(
      make("button", { type: "button", className: "button primary", onclick }, "Download the report"),
      make("div", { className: "deckwright report", innerHTML: inside }),
    );
  } else {
    output.innerHTML = job.html;
  }
  output.querySelectorAll(".chart").forEach(offerPicture);
  output.querySelectorAll(".part:has(> .game)").forEach(stepThrough);
  output.append(sameAnswer(job, question));
}

function sameAnswer(job, question) {
  const copy = async ({ target }) => {
    await navigator.clipboard.writeText(job.command);
    target.textContent = "Copied";
  };
  const files = Object.entries(job.files).map(([file, name]) =>
    quietButton(`Save ${file}`, () => download(file, textsOf(question).find((text) => text.name === name).text)),
  );
  return make(
    "div",
    { className: "same" },
    make("span", {}, "The same in a terminal"),
    make("code", {}, job.command),
    quietButton("Copy", copy),
    ...files,
    quietButton("JSON", () => download(`${question.command}.json`, JSON.stringify(job.result, null, 2), "application/json")),
  );
}

function offerPicture(figure) {
  const svg = figure.querySelector("svg");
  const save = async () => {
    const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}` });
    await image.decode();
    const canvas = make("canvas", { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((png) => download(`${svg.ariaLabel}.png`, png, "image/png"));
  };
  const button = Object.assign(quietButton("PNG", save, "save"), { ariaLabel: `Download ${svg.ariaLabel} as PNG` });
  (figure.parentElement.querySelector(".figures") ?? figure).append(button);
}

function stepThrough(part) {
  const games = [...part.querySelectorAll(".game")];
  const turnsOf = (game) => [...games[game].querySelector("ol").children];
  let [game, turn] = [0, 0];
  const show = (newGame, newTurn) => {
    const turns = turnsOf((game = newGame));
    turn = Math.max(0, Math.min(newTurn, turns.length - 1));
    games.forEach((each, place) => (each.hidden = place !== game));
    turns.forEach((each, place) => {
      each.hidden = place > turn;
      each.classList.toggle("latest", place === turn);
    });
    // Not `disabled`, which would throw a keyboard's focus away.
    back.ariaDisabled = turn === 0;
    next.ariaDisabled = whole.ariaDisabled = turn === turns.length - 1;
  };
  const button = (label, onclick) => make("button", { type: "button", onclick }, label);
  const back = button("Back", () => show(game, turn - 1));
  const next = button("Next turn", () => show(game, turn + 1));
  const whole = button("Whole game", () => show(game, Infinity));
  const others = games.length > 1 ? [button("Another game", () => show((game + 1) % games.length, 1))] : [];
  games[0].before(make("div", { className: "row stepper" }, back, next, whole, ...others));
  games.forEach((each) => (each.ariaLive = "polite"));
  show(0, 1);
}
