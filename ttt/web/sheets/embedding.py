"""Show the HTML snippet that embeds the board in somebody's own page."""

from collections.abc import Awaitable

from ttt import words
from ttt.levels import LEVELS
from ttt.match.link import write_fragment
from ttt.rules.notation import write_moves
from ttt.sentences import say
from ttt.web.markup import button_html, escape
from ttt.web.model import Button
from ttt.web.scene import Feature
from ttt.web.sheets.parts import UpdatingSheet, paragraph
from ttt.web.tasks import Work

_WIDTH, _HEIGHT = 300, 400


class Embedding(Feature):
    _news = ""

    def on_embed(self) -> None:
        self._news = ""
        self._scene.open_sheet(UpdatingSheet(say("Embed this board"), self._html))

    def on_copy_embed(self) -> Work:
        # It starts here and not in the task, because browsers allow it only during the tap.
        return self._report(self._scene.host.copy(self._snippet()))

    def _html(self) -> str:
        about = say(
            "Paste this into your page’s HTML. It starts from the position on the board, has no"
            " names, and saves nothing."
        )
        label, snippet = escape(say("Snippet")), escape(self._snippet())
        html = [
            paragraph(about),
            f'<textarea aria-label="{label}" rows="6" readonly>{snippet}</textarea>',
            button_html(Button(say("Copy snippet"), "copy_embed", main=True)),
            f'<p role="status" class="news">{escape(self._news)}</p>',
        ]
        return "".join(html)

    async def _report(self, copying: Awaitable[str]) -> None:
        is_copied = await copying == "copied"
        self._news = say("Copied.") if is_copied else say("Select the snippet, and copy it.")

    def _snippet(self) -> str:
        scene, game = self._scene, self._scene.activity.game
        rules, opponent, you = scene.tab.record.setup
        pairs = [("rules", rules), ("moves", write_moves(game.moves))]
        pairs += [("opponent", opponent), ("you", you)] if opponent in LEVELS else []
        language = scene.host.language()  # An embedded board has no menu in which to choose one.
        query = "?embed" if language == "en" else f"?embed&lang={language}"
        source = scene.host.address() + query + (scene.activity.link or write_fragment(pairs))
        title = say("{site}: {game}", site=scene.host.title(), game=words.title(game.rules))
        return (
            f'<iframe src="{escape(source)}" title="{escape(title)}" width="{_WIDTH}"'
            f' height="{_HEIGHT}" allow="clipboard-write; web-share" style="border:0"></iframe>'
        )
