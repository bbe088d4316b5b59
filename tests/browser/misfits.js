// Lists the text and the controls that are clipped, covered or out of reach.
// The page and a sheet may scroll up and down, and the list of moves either way. Nothing else may.
(mayBreakWords) => {
  const CONTROLS = "button, a, input, select, textarea, summary, #graph, #board";
  const HOLDERS = "button, a, label, th, td, .seat, p, h1, h2, li";
  const UNSEEN = ".unseen, #moves, textarea, option";
  const root = document.documentElement;
  const sheet = document.querySelector("dialog[open]");
  const scope = sheet ?? document.body;
  const found = new Set();
  const range = new Range();
  const nameOf = (one) => one.textContent.trim().slice(0, 40) || one.id || one.tagName;
  const styles = new Map();
  const styleOf = (one) => styles.get(one) ?? styles.set(one, getComputedStyle(one)).get(one);
  const around = (one) => (one && one !== document.body ? [one, ...around(one.parentElement)] : []);
  const isShown = (one) =>
    !one.closest(UNSEEN) &&
    one.checkVisibility({ visibilityProperty: true }) &&
    around(one).every((each) => styleOf(each).clipPath !== "inset(50%)");
  const leavesSideways = (box, limit) => box.left < limit.left - 1 || box.right > limit.right + 1;
  const leaves = (box, limit) =>
    leavesSideways(box, limit) || box.top < limit.top - 1 || box.bottom > limit.bottom + 1;

  // A line's box is taller than its letters, by about this share at each end.
  function inkOf({ left, right, top, bottom, height }) {
    return { left, right, top: top + height * 0.12, bottom: bottom - height * 0.08 };
  }

  const parts = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const element = text.parentElement;
    if (!text.data.trim() || !isShown(element)) continue;
    range.selectNodeContents(text);
    const holder = element.closest(HOLDERS)?.getBoundingClientRect();
    for (const line of range.getClientRects()) {
      const box = inkOf(line);
      if (line.width < 1) continue;
      if (holder && leaves(box, holder)) found.add(`"${nameOf(text)}" leaves its box`);
      parts.push({ element, box, name: nameOf(text), isText: true });
    }
    for (const word of mayBreakWords ? [] : text.data.matchAll(/[^\P{L}\p{Script=Han}]{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map(({ top }) => top));
      if (tops.size > 1) found.add(`"${word[0]}" is broken in two`);
    }
  }
  for (const element of scope.querySelectorAll(CONTROLS)) {
    if (element.matches("#board *") || !isShown(element)) continue;
    const name = element.id || nameOf(element);
    parts.push({ element, box: element.getBoundingClientRect(), name });
  }

  const page = { left: 0, right: root.clientWidth, top: -scrollY };
  page.bottom = root.scrollHeight - scrollY;
  if (root.scrollWidth > root.clientWidth) found.add("the page scrolls sideways");
  if (sheet && leaves(sheet.getBoundingClientRect(), { ...page, top: 0, bottom: innerHeight })) {
    found.add("the sheet leaves the screen");
  }
  for (const { element, box, name, isText } of parts) {
    const isCut = around(isText ? element : element.parentElement).some((one) => {
      const { overflow, contain } = styleOf(one);
      if (overflow === "visible" && !/paint|strict|content/.test(contain)) return false;
      return (one === sheet ? leavesSideways : leaves)(box, one.getBoundingClientRect());
    });
    if (isCut || (!sheet && leaves(box, page))) found.add(`"${name}" is clipped`);
  }

  // An unseen control lies over each of these, and a sheet's title stays while the rest scrolls.
  const groupOf = (one) => one.closest(".seat, .file");
  const areApart = (one, other) =>
    !(one.isText && other.isText && one.element === other.element) &&
    !(!one.isText && one.element.contains(other.element)) &&
    !(!other.isText && other.element.contains(one.element)) &&
    !(groupOf(one.element) === groupOf(other.element) && groupOf(one.element) && !other.isText) &&
    !(sheet?.scrollTop && [one, other].some(({ element }) => element.closest(".sheet-head")));
  const shared = (one, other, start, end) =>
    Math.min(one.box[end], other.box[end]) - Math.max(one.box[start], other.box[start]);
  for (const [at, one] of parts.entries()) {
    for (const other of parts.slice(at + 1)) {
      const meet =
        shared(one, other, "left", "right") > 1 && shared(one, other, "top", "bottom") > 1;
      if (meet && areApart(one, other)) found.add(`"${one.name}" and "${other.name}" overlap`);
    }
  }
  return [...found];
};
