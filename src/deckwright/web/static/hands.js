// The opening-hands view: deal or pick a hand, make a call, and compare it with the advice.

import { fillSelect, make, visible } from "./dom.js";

const FULL = 7;

export function wireHands(asker) {
  const [shown, pick] = ["hand", "pick"].map((id) => document.getElementById(id));
  const { mulligan, taken, players } = asker.form.elements;
  let deck = null;
  let hand = [];

  function size() {
    if (mulligan.value === "london" || mulligan.value === "none") return FULL;
    const free = Number(players.value || (deck.check.format === "commander" ? 4 : 2)) > 2;
    return Math.max(0, FULL - Math.max(0, Number(taken.value) - free));
  }

  function library(without) {
    const left = (name, copies) => Math.max(0, copies - without.filter((held) => held === name).length);
    return Object.entries(deck.check.main).flatMap(([name, copies]) => Array(left(name, copies)).fill(name));
  }

  const isLand = (name) => Object.hasOwn(deck.profile.groups.type.land.cards, name);

  function card(name, place) {
    const value = Object.entries(deck.profile.groups.mana_value).find(([, group]) => Object.hasOwn(group.cards, name));
    const onclick = () => {
      hold(hand.toSpliced(place, 1));
      pick.focus();
    };
    const kind = make("small", {}, isLand(name) ? "Land" : value ? `${value[0]} mana` : "");
    const properties = { type: "button", className: isLand(name) ? "land" : "", title: "Take it out of the hand", onclick };
    return make("button", properties, visible(name.split(" // ")[0]), kind);
  }

  function hold(cards) {
    hand = cards.slice(0, size()).sort((one, other) => isLand(other) - isLand(one) || one.localeCompare(other));
    const places = Array.from({ length: size() }, (_, place) => make("li", {}, hand[place] ? card(hand[place], place) : ""));
    shown.replaceChildren(...places);
    const names = [...new Set(library(hand))].sort().map((name) => [name, visible(name)]);
    fillSelect(pick, { "": [["", "Pick a card…"], ...names] });
    pick.value = "";
    asker.form.querySelectorAll(".call button").forEach((button) => (button.disabled = hand.length < size()));
    asker.outdate(true);
  }

  function deal() {
    const cards = library([]);
    const draw = () => cards.splice(Math.floor(Math.random() * cards.length), 1)[0];
    hold(Array.from({ length: Math.min(size(), cards.length) }, draw));
  }

  document.addEventListener("deck", ({ detail }) => {
    deck = detail.check.game === "magic" ? detail : null;
    if (deck) deal();
  });
  document.getElementById("deal").addEventListener("click", () => deck && deal());
  document.getElementById("clear-hand").addEventListener("click", () => deck && hold([]));
  // Picking into a full hand starts a new one.
  pick.addEventListener("change", () => pick.value && hold([...(hand.length < size() ? hand : []), pick.value]));
  [mulligan, taken, players].forEach((control) => control.addEventListener("change", () => deck && hold(hand)));
  asker.shape = (question) => ({ ...question, hand });
  asker.root.addEventListener("answer", ({ detail: { job, submitter } }) => {
    const call = submitter?.value || "keep";
    const agreement = call === job.result.decision ? "the games agree" : "the games disagree";
    const words = `You chose to ${call}, and ${job.result.too_close ? "either is reasonable" : agreement}.`;
    asker.output.prepend(make("p", { className: "your-call" }, words));
  });
}
