"""Scripts that look a screen over for a kind of fault, and list what they find."""

# Text that leaves its box or the screen, or a word that had to be broken in two.
# The messages, the list of moves and any sheet but the menu may scroll.
OVERFLOWING = """() => {
    const scope = document.querySelector("dialog[open]") ?? document.body;
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const found = new Set(), range = new Range();
    if (document.documentElement.scrollWidth > innerWidth) found.add("the page");
    while (walker.nextNode()) {
        const text = walker.currentNode, parent = text.parentElement;
        const isExempt = parent.closest(".unseen, h1, #moves, textarea, option, .cheer #standing");
        if (isExempt || !text.data.trim() || !parent.checkVisibility()) continue;
        const holder = parent.closest("button, a, label, th, bdi, p, h2, li, dialog, body");
        const box = holder.getBoundingClientRect();
        range.selectNodeContents(text);
        const drawn = range.getBoundingClientRect();
        const slack = parseFloat(getComputedStyle(parent).fontSize) / 3;
        const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
        const isTall = holder.matches("button") && drawn.height > box.height + slack;
        if (drawn.left < left - 1 || drawn.right > right + 1 || isTall) found.add(text.data);
        for (const word of text.data.matchAll(/[\\p{L}--\\p{Script=Han}]{2,}/gv)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(({top}) => top)).size > 1) {
                found.add(word[0]);
            }
        }
    }
    for (const row of scope.querySelectorAll("header, #actions, #card-buttons, #sheet-body")) {
        if (row.scrollWidth > row.clientWidth + 1) found.add(row.id || "the bar");
    }
    const menu = document.querySelector("dialog[open]:has(form.paste)");
    if (menu && menu.scrollHeight > menu.clientHeight) found.add("the menu");
    return [...found];
}"""

# Words in Latin letters, shown or spoken. Code, and other languages' own names, may have them.
LATIN_WORDS = """() => {
    const texts = [document.title];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        const exempt = "[type=json], script, noscript, #unbooted, textarea, dialog [lang]";
        if (!parentElement.closest(`${exempt}, .relays b`)) texts.push(data);
    }
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
        for (const one of document.body.querySelectorAll(`[${name}]`)) {
            texts.push(one.getAttribute(name));
        }
    }
    return [...new Set(texts.filter(text => /[a-z]{2}/i.test(text.replace(/Ctrl/, ""))))];
}"""
