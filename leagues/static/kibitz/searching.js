// What a search box finds, as `Search` in core/searching.py.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i", ß: "ss", ς: "σ" };
const SPELT_OUT = { ä: "ae", ö: "oe", ő: "oe", ø: "oe", ü: "ue", ű: "ue", å: "aa" };

const swapped = (text, letters) => text.replace(/[^ -~]/gu, (letter) => letters[letter] ?? letter);
const plain = (text) => swapped(text.normalize("NFKD"), PLAIN_LETTERS).replace(/\p{M}/gu, "");
const spellings = (text) => [plain(text), plain(swapped(text, SPELT_OUT))];
const words = (text) =>
  text.replace(/['’‘`´ʼ]/g, "").normalize("NFKC").toLowerCase().split(/[\s,‐-―-]+/).filter(Boolean);

export function finds(typed, name) {
  const text = spellings(words(name).join(" ")).join(" ");
  return words(typed).every((word) => spellings(word).some((each) => text.includes(each)));
}

// A row has its `data-name`, and an entry's also `data-people`, one on each line.
export function findsRow(typed, { dataset: { name, people = "" } }) {
  return people.split("\n").some((person) => finds(typed, `${name} ${person}`));
}
