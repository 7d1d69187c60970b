// Keys typed while the desk waits for the server. They are held, and entered if the page that comes is
// the one the typist expects. Otherwise typing stops until they have looked up.
const SIGNS = { Enter: " ⏎ ", Tab: " ⇥ ", Backspace: "⌫", Delete: "⌦" };
const NOT_TYPING = /^(F\d+|Shift|Control|Alt|AltGraph|Meta|\w+Lock|Dead|Process|Unidentified)$/;
const TAKES_NO_NUMBER = "[data-save] :is(button, [type=radio], [type=checkbox])";
const LEFT_STOPPED = "kibitz-stopped";

let state = "free"; // or "holding", or "stopped"
let held = [];
let isAtKeyboard = false;
let quiet;

function become(next) {
  clearTimeout(quiet);
  state = next;
  const notice = document.querySelector("[data-stopped]");
  if (!notice) return;
  notice.hidden = state !== "stopped" || !held.length;
  notice.querySelector("kbd").textContent = held.map((key) => SIGNS[key] ?? key).join("");
}

function resume() {
  held = [];
  become("free");
}

// Such as a restored draft, which a typist who has not looked up knows nothing of.
export const showsTrouble = () => Boolean(document.querySelector("#unsaved [data-when]:not([hidden])"));

export function holdKeys() {
  if (state === "free") become("holding");
}

// With `forMs`, a pause of that length shows that nobody is typing blind.
export function stopKeys(forMs) {
  become(isAtKeyboard || held.length ? "stopped" : "free");
  if (forMs && !held.length) quiet = setTimeout(resume, forMs);
}

export function releaseKeys() {
  if (state === "stopped" && held.length) return stopKeys();
  become("free");
  // An Enter among them may start the next wait.
  while (state === "free" && held.length) {
    if (enter(held[0], document.activeElement)) held.shift();
    else stopKeys();
  }
}

// Whatever is typed while the browser itself loads a page is lost, so the rest must not count either.
export function stopKeysOnNextPage() {
  try {
    if (isAtKeyboard) sessionStorage[LEFT_STOPPED] = "yes";
  } catch {
    // Storage is forbidden.
  }
}

// Does what the key would have done in a text field. Anything else is not guessed at.
function enter(key, input) {
  if (input?.type !== "text") return false;
  const { form, selectionStart: start, selectionEnd: end } = input;
  if (key === "Enter") {
    const press = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
    if (input.dispatchEvent(press)) form.querySelector("button:not([type])").click();
    return true;
  }
  if (key === "Tab") {
    const fields = [...form.querySelectorAll("input")].filter((each) => each.offsetParent);
    const next = fields[fields.indexOf(input) + 1];
    if (next?.type !== "text") return false;
    next.focus();
    next.select();
    return true;
  }
  if (key === "Backspace") input.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else if (key === "Delete") input.setRangeText("", start, start === end ? end + 1 : end, "end");
  else if (key.length === 1) input.setRangeText(key, start, end, "end");
  else return false;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

function take(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!event.isTrusted || isShortcut || NOT_TYPING.test(event.key)) return;
  isAtKeyboard = true;
  // A number with no field to go into comes from someone typing blind, whose next Enter would save.
  if (state === "free" && /^\d$/.test(event.key) && event.target.matches(TAKES_NO_NUMBER)) become("stopped");
  const isStuck = event.repeat && event.key === "Enter";
  if (state === "free" && !isStuck) return;
  event.preventDefault();
  event.stopPropagation();
  if (isStuck) return;
  if (event.key === "Escape" && state === "stopped") return resume();
  held.push(event.shiftKey && event.key === "Tab" ? " ⇤ " : event.key);
  become(state);
}

addEventListener("keydown", take, { capture: true });
addEventListener("kibitz:typed-early", ({ detail: presses }) => {
  holdKeys();
  presses.forEach(take);
  if (showsTrouble()) stopKeys();
  else releaseKeys();
});
addEventListener("pointerdown", () => (isAtKeyboard = false), { capture: true });
addEventListener("click", () => state === "stopped" && resume(), { capture: true });

try {
  if (sessionStorage[LEFT_STOPPED]) become("stopped");
  sessionStorage.removeItem(LEFT_STOPPED);
} catch {
  // Storage is forbidden.
}
