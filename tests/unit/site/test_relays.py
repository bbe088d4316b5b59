"""Test the --relay option."""

import re

import pytest

from ttt.cli import main
from ttt.site import SiteError
from ttt.site.build import build_site
from ttt.site.relays import MAX_RELAYS, parse_relays, relays_of, with_relays

ONE, TWO = "wss://relay.example.org", "ws://10.0.0.5:6969"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ([ONE, TWO, ONE + "/"], [ONE, TWO]),
        ([f" “{ONE}”,\u00a0<{TWO}>\r\n"], [ONE, TWO]),
        (["Relay.Example.org", "HTTPS://relay.example.org./"], [ONE]),
        (["http://10.0.0.5:6969"], [TWO]),
        (["localhost:6969"], ["ws://localhost:6969"]),
        (["wss://école.example/Nostr/"], ["wss://xn--cole-9oa.example/Nostr"]),
        (["None "], []),
    ],
)
def test_addresses_as_people_type_them(typed, meant):
    assert parse_relays(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ([""], "give a relay's address"),
        (["none", ONE], "cannot stand beside"),
        (["ftp://example.org"], "not a relay's address"),
        (["wss://*"], "not a relay's address"),
        (["wss:/example.org"], "not a relay's address"),
        (["wss://example.org:99999"], "not a relay's address"),
        (["ws://[::1]:6969"], "IPv6"),
        (["wss://ann:pw@example.org"], "would publish"),
        ([f"wss://r{number}.example" for number in range(MAX_RELAYS + 1)], "the most"),
    ],
)
def test_a_wrong_address_is_named_and_nothing_is_built(tmp_path, capsys, typed, cause):
    assert main(["build", "--out", str(tmp_path), *(f"--relay={one}" for one in typed)]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_page_and_its_policy_name_only_those_chosen(tmp_path):
    assert main(["build", "--out", str(tmp_path), "--relay", ONE + "/nostr", "--relay", TWO]) == 0
    page = (tmp_path / "index.html").read_text("utf-8")
    assert re.findall(r'wss?://[^ ";]+', page) == [ONE, TWO, ONE + "/nostr", TWO]
    assert "ws://" not in (tmp_path / "workshop/index.html").read_text("utf-8")


def test_none_leaves_live_play_out(site):
    plain = build_site(relays=[])
    assert not re.search(rb"wss?://|connect-src", plain["index.html"])
    for trace in (b"ttt live 1", b"assets/live-"):
        assert [name for name in site if trace in site[name]] != [], trace
        assert [name for name in plain if trace in plain[name]] == [], trace


def test_a_page_whose_tag_was_edited():
    assert (with_relays("<p>", None), relays_of("<p>")) == ("<p>", [])
    with pytest.raises(SiteError, match="needs its <meta"):
        with_relays("<p>", [ONE])
    with pytest.raises(SiteError, match=r"relays of index\.html"):
        relays_of('<meta name="relays" content="wss://*">')
