"""These scripts each search a screen for one kind of fault, and list what they find."""

from pathlib import Path

# Text and controls that are clipped or covered. It is long, so it has a file of its own.
MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8").rstrip(";\n")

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
