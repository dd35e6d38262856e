// The page's state, with no browser. A toy engine places words that run to the right.
import assert from "node:assert/strict";
import { test } from "node:test";
import { derive, merged } from "../../pipeline/sopaletras/web/static/state.js";
import { withLiveWarnings } from "../../pipeline/sopaletras/web/static/warnings.js";

const GRID = ["GATOS", "PERRO", "OSOLA", "RANAS"];

function placed(grid, word) {
  const row = grid.findIndex((letters) => letters.includes(word));
  const cells = [...word].map((_, at) => [row + 1, grid[row]?.indexOf(word) + at + 1]);
  return { word, found: row >= 0, colour: "#123456", ...(row >= 0 && { cells }) };
}

function engine({ grid, words = [], add }) {
  const all = [...new Set([...words, ...(add?.split(",") ?? [])])];
  return { words: all.map((word) => placed(grid, word)), leftover: "", unsure: [] };
}

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

function reading(words, warnings = []) {
  const centres = GRID.map((row, r) => [...row].map((_, c) => [10 * c, 10 * r]));
  const puzzle = { grid: GRID, centres, unsure: [], doubts: [], leftover: "", words };
  return frozen({ page: 1, status: "solved", puzzles: [puzzle], warnings, frames: [] });
}

const listed = (...words) => words.map((word) => placed(GRID, word));

/** The pages, once the engine has answered every question. */
function shown(work) {
  for (let derived; ;) {
    derived = derive(work);
    if (!derived.questions.length) return derived.pages;
    const { key, request } = derived.questions[0];
    work.answers = { ...work.answers, [key]: frozen(engine(request)) };
  }
}

function after(page, ...steps) {
  const edits = steps.map(([kind, word, details], at) => ({
    id: `e${at}`,
    kind,
    at: [{ page: 1, puzzle: "1.0", word: `1.0.${word}` }],
    ...details,
  }));
  return shown({ readings: [page], edits, answers: {} })[0];
}

const entries = (page) => page.puzzles[0].words.map(({ word, clue, found }) => [clue, word, found]);

test("two clues with one answer are edited and removed apart", () => {
  const page = reading(listed("OSO", "OSO").map((word, at) => ({ ...word, clue: `clue ${at}` })));
  assert.deepEqual(entries(after(page, ["remove", 0])), [["clue 1", "OSO", true]]);
  assert.deepEqual(entries(after(page, ["rename", 0, { text: "GATO" }], ["rename", 1, { text: "GATO" }])), [
    ["clue 0", "GATO", true],
    ["clue 1", "GATO", true],
  ]);
});

test("a corrected mark and a tick outlive a new placing and a box", () => {
  const page = reading(listed("GATO", "RANA"));
  const edits = [
    ["mark", 0, { isOn: true }],
    ["tick", 1, { isOn: true }],
    ["letter", 0, { cell: [3, 1], letter: "x" }],
    ["box", 0, { read: page }],
  ];
  const { words, grid } = after(page, ...edits).puzzles[0];
  assert.deepEqual([words[0].marked, words[1].isTicked, grid[2]], [true, true, "XSOLA"]);
});

test("a warning ends with its cause, or when it is dismissed", () => {
  const page = reading(listed("GATO"), ["list_unread", "grid_cut_off"]);
  const live = (...steps) => withLiveWarnings({}, after(page, ...steps)).warnings;
  assert.deepEqual(live(), ["list_unread", "grid_cut_off"]);
  assert.deepEqual(live(["add", 0, { typed: "RANA" }]), ["grid_cut_off"]);
  assert.deepEqual(live(["dismiss", 0, { warning: "grid_cut_off" }]), ["list_unread"]);
});

test("two tabs keep each other's edits and undoings", () => {
  const log = (ids) => [...ids].map((id) => ({ id }));
  assert.deepEqual(merged(log("acx"), log("aby"), [..."abc"]), log("ayx"));
});

test("undo and reload give back what was shown", () => {
  let seed = 1;
  const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  const texts = ["GATO", "PERRO", "OSO", "SOL", "RANA", "ZZZ"];
  const kinds = ["add", "rename", "remove", "letter", "tick", "hint", "mark", "box", "playAgain", "setAside"];
  for (let run = 0; run < 100; run++) {
    const page = reading(listed("GATO", "PERRO", "ZZZ"));
    const work = { readings: [page], edits: [], answers: {} };
    const history = [shown(work)];
    for (let step = 0; step < 12; step++) {
      const { id, words } = history.at(-1)[0].puzzles[0];
      const at = [{ page: 1, puzzle: id, word: pick(words)?.id }];
      const [cell, letter] = [[pick([1, 2, 3, 4]), pick([1, 2, 3, 4, 5])], pick([..."GATOZ"])];
      const details = { typed: pick(texts), text: pick(texts), cell, letter, isOn: pick([true, false]), level: 2 };
      work.edits = [...work.edits, frozen({ id: `e${step}`, kind: pick(kinds), at, read: page, ...details })];
      history.push(shown(work));
      const stored = structuredClone({ ...work, answers: derive(work).answers });
      assert.deepEqual(derive(stored), { ...derive(work), pages: history.at(-1), questions: [] });
    }
    while (work.edits.length) {
      work.edits = work.edits.slice(0, -1);
      assert.deepEqual(shown(work), history[work.edits.length]);
    }
  }
});
