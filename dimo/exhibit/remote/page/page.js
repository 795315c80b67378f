"use strict";
// Whatever comes from the exhibit is set as text, never as markup.

const HOME = location.pathname.replace(/\/$/, "");
const POLL_MS = 250, RETRY_MS = 1000, PATIENCE_MS = 3000, REFUSAL_MS = 6000;
const TROUBLES = {
  "lost": ["No connection to the exhibit", "Check that this phone is on the venue's Wi-Fi, and that the exhibit's computer is on. This page keeps trying."],
  "locked out": ["This address no longer works", "It has been replaced. Ask your technician for the new QR code."],
};

const $ = (id) => document.getElementById(id);
let shown = null; // the last state
let commandsSent = 0, commandsWaiting = 0, sliding = null, refusalTimer;
const drawn = {};

// A screen reader speaks a live region again whenever it is written to.
function say(id, text, isSet = false) {
  if ($(id).textContent !== (text ?? "")) $(id).textContent = text;
  $(id).classList.toggle("is-set", isSet);
}

function isNew(part, value) {
  const before = drawn[part];
  return (drawn[part] = JSON.stringify(value)) !== before;
}

async function ask(route, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(`${HOME}/${route}`, { ...options, signal: giveUp.signal });
    if (answer.ok) return await answer.json();
    throw { status: answer.status, reason: answer.status === 400 && await answer.text() };
  } finally {
    clearTimeout(timer);
  }
}

async function command(request) {
  const number = ++commandsSent;
  commandsWaiting++;
  $("refusal").hidden = true;
  try {
    const headers = { "Content-Type": "application/json" };
    const state = await ask("command", { method: "POST", headers, body: JSON.stringify(request) });
    if (number === commandsSent) show(state);
  } catch (error) {
    $("refusal").hidden = false;
    $("refusal").textContent = error.reason || "The exhibit did not answer. Look at the wall, and try again.";
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => $("refusal").hidden = true, REFUSAL_MS);
  }
  commandsWaiting--;
}

async function poll() {
  let pause = POLL_MS;
  try {
    if (!document.hidden) {
      const sent = commandsWaiting ? -1 : commandsSent, state = await ask("state");
      if (sent === commandsSent) show(state); // or else it may be from before a command
      if (state.catalogue !== drawn.edition) showLooks(await ask("presets"));
    }
  } catch (error) {
    showTrouble(error.status === 403 ? "locked out" : "lost");
    if (error.status === 403) return;
    pause = RETRY_MS;
  }
  setTimeout(poll, pause);
}

function showTrouble(trouble) {
  document.body.dataset.state = trouble;
  $("controls").disabled = $("picture").hidden = true;
  $("trouble").hidden = false;
  say("state", trouble === "lost" ? "No connection" : "Locked out");
  say("trouble-what", TROUBLES[trouble][0]);
  say("trouble-remedy", TROUBLES[trouble][1]);
  say("curtain", "No live picture");
  say("players", "");
  document.querySelector("dialog").close();
}

function show(state) {
  shown = state;
  document.body.dataset.state = state.state;
  $("controls").disabled = false;
  $("trouble").hidden = true;
  showWall(state);
  showFaults(state.faults);
  showRoom(state);
  showHours(state.hours);
  markLook();
  say("lapses", state.lapses ? `All your changes end by ${state.lapses}.` : "Everything is as usual.", !!state.lapses);
  $("reset").hidden = !state.lapses;
}

function showWall(state) {
  const [headline, curtain] = {
    "playing": [state.is_held ? "Held" : "Playing", state.picture ? "" : "Fetching the picture"],
    "unlocked": ["Being tuned", ""],
    "blacked out": ["Blacked out", "The wall is dark and silent."],
    "closed": ["Closed", state.hours.text],
    "starting": ["Starting", "The show is starting."],
    "restarting": ["Restarting", "The show is restarting."],
    "stuck": ["Not answering", ""],
  }[state.state];
  const hasFault = state.faults.some((fault) => !fault.is_over);
  const isOpen = !["closed", "starting", "restarting"].includes(state.state);
  document.body.classList.toggle("has-fault", hasFault);
  say("state", hasFault && state.state === "playing" ? `${headline}, with a fault` : headline);
  say("curtain", curtain);
  $("picture").hidden = !state.picture;
  if (state.picture && isNew("picture", state.picture)) $("picture").src = `data:image/jpeg;base64,${state.picture}`;
  say("preset", isOpen ? state.preset : "Nothing is playing");
  say("description", isOpen ? state.description : "");
  say("players", !isOpen ? "" : state.players === 1 ? "1 player" : `${state.players || "No"} players`);
  say("programme", programme(state, isOpen), !!state.chosen);
  toggle("hold", state.is_held, "Hold this look", "Back to the playlist");
  toggle("blackout", state.is_blacked_out, "Black out", "Bring the picture back");
  $("hold").disabled = !isOpen && !state.is_held;
  $("to-hours").hidden = state.state !== "closed";
  $("playlist").hidden = !state.chosen || state.is_held;
}

function programme(state, isOpen) {
  if (state.state === "unlocked") return "Someone has unlocked the keyboard. Looks and hours wait until they finish.";
  if (!isOpen) return state.chosen ? `Your choice, ${state.chosen}, is waiting.` : "";
  if (state.is_held) return "Held until you let it go.";
  return state.chosen ? "Your choice, and then the playlist." : "Following the playlist.";
}

function toggle(id, isOn, toStart, toEnd) {
  say(id, isOn ? toEnd : toStart);
  $(id).classList.toggle("on", isOn);
}

function showFaults(faults) {
  if (!isNew("faults", faults)) return;
  $("faults").replaceChildren(...faults.map((fault) => {
    const card = $("fault").content.cloneNode(true);
    card.firstElementChild.classList.toggle("is-over", fault.is_over);
    card.querySelector("h2").textContent = fault.what;
    card.querySelector("p").textContent = fault.remedy;
    card.querySelector("details p").textContent = fault.detail;
    card.querySelector("details").hidden = !fault.detail;
    return card;
  }));
}

function showRoom(state) {
  for (const id of ["brightness", "volume"]) {
    if (sliding !== id) $(id).value = Math.round(100 * state[id]);
    showLevel($(id));
  }
  say("silence", state.has_sound ? "" : "This exhibit's sound is switched off.");
  toggle("calm", !!state.calm_until, "Start a calm hour", "End the calm hour");
  say("calm-note", `Slower, dimmer and quieter${state.calm_until ? ` until ${state.calm_until}` : ""}.`, !!state.calm_until);
}

function showLevel(slider) {
  say(`${slider.id}-share`, `${slider.value}%`, slider.value !== slider.max);
  slider.setAttribute("aria-valuetext", `${slider.value}%`);
  slider.style.setProperty("--share", `${100 * (slider.value - slider.min) / (slider.max - slider.min)}%`);
}

function showHours(hours) {
  say("hours", hours.text, hours.is_special);
  say("later", hours.is_open ? "Stay open an hour longer" : "Open for an hour");
  $("later").hidden = !hours.hour_later;
  $("close").hidden = !hours.is_open;
  $("usual").hidden = !hours.is_special;
  $("closes").hidden = !hours.times.length;
  if (isNew("times", [hours.is_open, hours.times])) {
    const times = hours.times.map(([time, clock]) => new Option(`${hours.is_open ? "Close at" : "Open until"} ${clock}`, time));
    $("closes").replaceChildren(new Option(hours.is_open ? "Choose a closing time" : "Open until a later time", ""), ...times);
  }
}

function showLooks({ edition, presets }) {
  drawn.edition = edition;
  for (const [id, isListed] of [["listed", true], ["others", false]]) {
    const some = presets.filter((preset) => preset.is_in_playlist === isListed);
    if (isNew(id, some)) $(id).replaceChildren(...some.map(tile));
  }
  $("others-title").hidden = !$("others").children.length;
  markLook();
}

function tile({ name, thumbnail }) {
  const button = $("tile").content.firstElementChild.cloneNode(true), picture = button.querySelector("img");
  button.value = button.querySelector(".name").textContent = name;
  button.setAttribute("aria-label", `Play ${name}`);
  if (thumbnail) picture.src = `${HOME}/thumbnail/${thumbnail}`;
  else picture.remove();
  button.onclick = () => command({ preset: name });
  return button;
}

function markLook() {
  for (const button of document.querySelectorAll(".tile")) {
    button.setAttribute("aria-current", button.value === (shown?.chosen ?? shown?.preset));
  }
}

function confirmed(question, consequence, yes, request) {
  const dialog = document.querySelector("dialog");
  say("question", question);
  say("consequence", consequence);
  say("yes", yes);
  $("no").onclick = () => dialog.close();
  $("yes").onclick = () => {
    dialog.close();
    command(request);
  };
  dialog.showModal();
}

$("hold").onclick = () => command({ hold: !shown.is_held });
$("playlist").onclick = () => command({ hold: false });
$("blackout").onclick = () => command({ blackout: !shown.is_blacked_out });
$("calm").onclick = () => command({ calm: !shown.calm_until });
$("later").onclick = () => command({ closes: shown.hours.hour_later });
$("usual").onclick = () => command({ closes: null });
$("reset").onclick = () => command({ reset: true });
$("close").onclick = () => confirmed("Close now?", "The wall goes dark until the next opening.", "Yes, close", { closes: "now" });
$("restart").onclick = () => confirmed("Restart the show?", "The wall goes dark for a few seconds.", "Yes, restart", { restart: true });
$("closes").onchange = ({ target }) => {
  const request = { closes: Number(target.value) };
  if (target.value) confirmed(`${target.selectedOptions[0].text}?`, "The usual hours return at the next opening.", "Yes", request);
  target.value = "";
};
for (const id of ["brightness", "volume"]) {
  $(id).oninput = () => {
    sliding = id;
    showLevel($(id));
  };
  $(id).onchange = () => command({ [id]: $(id).value / 100 });
  // A drag that ends where it began brings no change.
  for (const end of ["change", "pointerup", "pointercancel", "blur"]) {
    $(id).addEventListener(end, () => setTimeout(() => sliding = null));
  }
}
$("report").href = `${HOME}/report`;
poll();
