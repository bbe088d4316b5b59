"""Drive the workshop through its public interface, as a student or a teacher would."""

import base64

from playwright.sync_api import expect

from tests.browser.player import AXE, PagePlayer

RUN_MS = 90_000


def code_link(code):
    return "#code=" + base64.urlsafe_b64encode(code.encode()).decode()


class WorkshopUser(PagePlayer):
    """A workshop user takes over the page of a player."""

    def __init__(self, player):
        super().__init__(player.page, player.url + "workshop/")
        self.python = "pyodide"
        self.output = self.page.locator("#output")
        self.console = self.page.locator("#console")
        self.editor = self.page.get_by_role("textbox", name="Python code")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        """Press buttons with the keyboard, so that two presses never make a double click."""
        for name in names:
            self.button(name).press("Enter")

    def write(self, code):
        self.editor.press("Control+a")
        self.page.keyboard.insert_text(code)

    def code(self):
        return "\n".join(self.page.locator(".cm-line").all_text_contents())

    def pick(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(label=option)

    def run(self, button, ending="done"):
        self.press(button)
        self.expect_run(ending)

    def expect_run(self, state, timeout=RUN_MS):
        expect(self.output).to_have_attribute("data-run", state, timeout=timeout)

    def violations(self):
        self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run()")["violations"]
        return [(rule["id"], rule["nodes"][0]["html"]) for rule in found]

    def downloaded(self, button):
        with self.page.expect_download() as coming:
            self.press(button)
        return coming.value.suggested_filename, coming.value.path().read_bytes().decode()

    def type_line(self, *lines):
        for line in lines:
            self.page.locator("#console-input").fill(line)
            self.page.keyboard.press("Enter")
