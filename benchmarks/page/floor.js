// This small game in plain JavaScript uses our page's markup and styles. It is the baseline, or
// floor, with which taps.py compares the cost of a tap.
// It checks a move, looks for a line, saves, and shows the mark, the turn and the list of moves.
// It has no undo, score or sound, no guide lines or buttons for aiming, and no preview in ultimate.
const SHAPES = {
  classic: { side: 3, run: 3, style: "small" },
  ultimate: { side: 9, run: 3, style: "dense regions" },
  "19x19-5": { side: 19, run: 5, style: "dense stones" },
};
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];
const rules = location.hash.split("=")[1];
const { side, run, style } = SHAPES[rules];
const element = (id) => document.getElementById(id);
const repeat = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const letterOf = (col) => String.fromCharCode(97 + col);
const placeOf = (cell) => [Number(cell.dataset.row), Number(cell.dataset.col)];
const boardOf = ([row, col]) => 3 * Math.floor(row / 3) + Math.floor(col / 3);
const closedBoards = new Set();
const moves = [];
let cells;
let boards;

function newGame() {
  const cell = (row, col) =>
    `<div role="gridcell"><button data-row="${row}" data-col="${col}" data-mark=""></button></div>`;
  const row = (at) => `<div role="row">${repeat(side, (col) => cell(at, col))}</div>`;
  element("frame").className = style;
  element("frame").style.cssText = `--rows:${side};--cols:${side}`;
  element("letters").innerHTML = repeat(side, (col) => `<i>${letterOf(col)}</i>`);
  element("numbers").innerHTML = repeat(side, (at) => `<i>${at + 1}</i>`);
  element("board").innerHTML = repeat(side, row);
  element("moves").replaceChildren();
  element("history").hidden = side === 3;
  element("door").hidden = false;
  cells = [...element("board").querySelectorAll("button")];
  const cellsOf = (board) => cells.filter((one) => boardOf(placeOf(one)) === board);
  boards = Array.from({ length: 9 }, (_, board) => cellsOf(board));
  moves.length = 0;
  closedBoards.clear();
  for (const frame of element("small-boards").children) frame.className = "";
}

function makesLine([row, col], mark) {
  const holds = (down, across) =>
    across >= 0 &&
    across < side &&
    cells[down * side + across]?.dataset.mark === mark &&
    (rules !== "ultimate" || boardOf([down, across]) === boardOf([row, col]));
  const reach = (down, across, steps = 1) =>
    holds(row + steps * down, col + steps * across) ? reach(down, across, steps + 1) : steps - 1;
  return DIRECTIONS.some(
    ([down, across]) => reach(down, across) + reach(-down, -across) >= run - 1,
  );
}

function showBoards([row, col], mark, next) {
  const [own, target] = [boardOf([row, col]), 3 * (row % 3) + (col % 3)];
  const isFull = boards[own].every((cell) => cell.dataset.mark);
  if (isFull || makesLine([row, col], mark)) closedBoards.add(own);
  const isPlayable = (board) =>
    !closedBoards.has(board) && (board === target || closedBoards.has(target));
  for (const [board, frame] of [...element("small-boards").children].entries()) {
    const was = frame.className;
    frame.className = isPlayable(board) ? `${next.toLowerCase()} playable` : "shut";
    if (was === frame.className) continue;
    for (const cell of boards[board]) {
      cell.toggleAttribute("data-blocked", !(isPlayable(board) || cell.dataset.mark));
      cell.toggleAttribute("data-closed", closedBoards.has(board));
    }
  }
}

function play(cell) {
  const [mark, next] = moves.length % 2 ? "OX" : "XO";
  const [row, col] = placeOf(cell);
  const square = letterOf(col) + (row + 1);
  document.querySelector("[data-last]")?.removeAttribute("data-last");
  Object.assign(cell.dataset, { mark, last: "" });
  cell.ariaLabel = `${square}, ${mark}`;
  moves.push(square);
  localStorage.setItem("floor", moves.join(""));
  if (rules === "ultimate") showBoards([row, col], mark, next);
  const hasWon = rules !== "ultimate" && makesLine([row, col], mark);
  element("standing").textContent = hasWon ? `${mark} wins` : `${next} to move`;
  element("first").classList.toggle("turn", next === "X");
  element("second").classList.toggle("turn", next === "O");
  element("door").hidden = true;
  const item = `<li><button>${moves.length}. ${mark} ${square}</button></li>`;
  element("moves").insertAdjacentHTML("beforeend", item);
}

element("board").addEventListener("click", ({ target, pointerType }) => {
  if (target.dataset.mark !== "" || "blocked" in target.dataset) return;
  const mustAim = side > 9 && pointerType === "touch" && !target.dataset.ghost;
  document.querySelector("[data-ghost]")?.removeAttribute("data-ghost");
  if (mustAim) target.dataset.ghost = "XO"[moves.length % 2];
  else play(target);
});
element("new-game").addEventListener("click", newGame);
newGame();
Object.assign(document.documentElement.dataset, { booted: "", state: "ready", offline: "ready" });
