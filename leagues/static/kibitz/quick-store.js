// The quick games that this browser keeps. A `match` is the server's own JSON, and is never worked on here.
const PREFIX = "kibitz-match:";
const FINISHED_KEPT = 10;

export const isMatchKey = (key) => key?.startsWith(PREFIX);

export function keptMatch(id) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}

// The latest first.
export function keptMatches() {
  try {
    const ids = Object.keys(localStorage).filter(isMatchKey).map((key) => key.slice(PREFIX.length));
    return ids.map(keptMatch).filter(Boolean).sort((one, other) => other.at - one.at);
  } catch {
    return [];
  }
}

// With whatever was typed for it and never saved.
export function forgetMatch(id) {
  for (const key of Object.keys(localStorage)) {
    if (key === PREFIX + id || key.includes(`/${id}/`)) localStorage.removeItem(key);
  }
}

// Says whether it is kept. Only finished matches, and those never begun, make room.
export function keepMatch(record) {
  try {
    localStorage[PREFIX + record.id] = JSON.stringify({ ...record, at: Date.now() });
    const spare = keptMatches().filter(({ isOver, version }) => isOver || version === 1);
    for (const { id } of spare.slice(FINISHED_KEPT)) forgetMatch(id);
    return true;
  } catch {
    return false;
  }
}
