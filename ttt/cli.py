"""Read the arguments of the `ttt` command, and run the subcommand that they name."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ttt import __version__
from ttt.classroom.commands import NO_SANDBOX, grade, match
from ttt.classroom.commands.paths import UsageError
from ttt.site import SiteError
from ttt.site.build import build_site
from ttt.site.checkout import ROOT, SCRIPT_TYPES
from ttt.site.dev import checkout_lookup
from ttt.site.output import write_site
from ttt.site.preview import site_url
from ttt.site.relays import MAX_RELAYS, parse_relays
from ttt.site.serve import serve
from ttt.terminal import command as terminal

DEFAULT_HOST = "127.0.0.1"
# Not 8000: the game's offline copy would go on answering for whatever is served there next.
DEFAULT_PORT = 8333
EXIT_FAILED = 1
EXIT_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has every character.
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except SiteError as error:
        print(f"ttt: {error}", file=sys.stderr)
        return EXIT_FAILED
    except UsageError as error:
        print(f"ttt {arguments.command}: {error}", file=sys.stderr)
        return terminal.WRONG_USAGE
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        terminal.abandon_output()
        return EXIT_FAILED
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ttt", description="Tic-tac-toe, in a browser or here.")
    parser.add_argument("--version", action="version", version=f"ttt {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)

    serving = commands.add_parser("serve", help="play in your browser")
    serving.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    serving.add_argument("--host", default=DEFAULT_HOST, help="default: %(default)s")
    serving.add_argument("--no-open", action="store_true", help="do not open a browser")
    serving.add_argument(
        "--dev", action="store_true", help="serve the checkout unbuilt: a reload shows an edit"
    )
    _add_relay_option(serving)
    serving.set_defaults(run=_serve)

    building = commands.add_parser("build", help="write the site, for any static host")
    building.add_argument("--out", type=Path, default="dist", metavar="DIR", help="default: dist")
    building.add_argument(
        "--python",
        choices=list(SCRIPT_TYPES),
        default="micropython",
        help="what the page starts on; default: %(default)s",
    )
    building.add_argument(
        "--url", type=_url, help="the site's address, so that links to it get a preview picture"
    )
    _add_relay_option(building)
    building.set_defaults(run=_build)

    playing = commands.add_parser("play", help="play in this terminal")
    terminal.add_arguments(playing)
    playing.set_defaults(run=terminal.run)

    grading = commands.add_parser("grade", help="grade students' files", description=NO_SANDBOX)
    grade.add_arguments(grading)
    grading.set_defaults(run=partial(grade.run, site=f"http://{DEFAULT_HOST}:{DEFAULT_PORT}/"))

    matching = commands.add_parser("match", help="run a league of bots", description=NO_SANDBOX)
    match.add_arguments(matching)
    matching.set_defaults(run=match.run)
    return parser


def _add_relay_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--relay",
        action="append",
        metavar="URL",
        help=f"a Nostr relay for live play, in place of the default ones; repeat it for up to"
        f" {MAX_RELAYS}, or give none to leave live play out",
    )


def _relays(arguments: argparse.Namespace) -> list[str] | None:
    try:
        return None if arguments.relay is None else parse_relays(arguments.relay)
    except ValueError as error:
        raise UsageError(f"--relay: {error}") from None


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _url(text: str) -> str:
    try:
        return site_url(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _serve(arguments: argparse.Namespace) -> int:
    relays = _relays(arguments)
    find = checkout_lookup(ROOT, relays) if arguments.dev else build_site(relays=relays).get
    serve(find, arguments.host, arguments.port, open_browser=not arguments.no_open)
    return 0


def _build(arguments: argparse.Namespace) -> int:
    site = build_site(arguments.python, url=arguments.url or "", relays=_relays(arguments))
    write_site(site, Path(os.path.expanduser(arguments.out)))  # Path's own may raise.
    print(f"Wrote {len(site)} files to {arguments.out}")
    return 0
