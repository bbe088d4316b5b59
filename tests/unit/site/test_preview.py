"""Test `ttt build --url`."""

import re
import struct

import pytest

from ttt.cli import main
from ttt.site.preview import site_url


def test_the_page_names_a_picture_that_is_there_and_is_not_kept_offline(tmp_path, site):
    assert main(["build", "--out", str(tmp_path), "--url", "example.org/a&b"]) == 0
    page = (tmp_path / "index.html").read_text("utf-8")
    path = re.search(r'"og:image" content="https://example.org/a%26b/(.+?)"', page)[1]
    assert struct.unpack(">II", (tmp_path / path).read_bytes()[16:24]) == (1200, 630)
    assert '<link rel="canonical" href="https://example.org/a%26b/">' in page
    assert path not in (tmp_path / "sw.js").read_text("utf-8")
    assert not [name for name in site if "preview" in name]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" <HTTPS://Example.org/Ttt/index.html?x=1#moves=b2>\n", "https://example.org/Ttt/"),
        ("http://localhost:8333", "http://localhost:8333/"),
        (
            'bücher.example/my "games"/%C3%A9',
            "https://xn--bcher-kva.example/my%20%22games%22/%C3%A9/",
        ),
    ],
)
def test_an_address_as_it_is_pasted(typed, meant):
    assert site_url(typed) == meant


@pytest.mark.parametrize(
    "typed", ["", "/ttt/", "ftp://a.org", "javascript:alert(1)", "a b", "http://a:b", "me:pw@a.org"]
)
def test_a_bad_address_is_wrong_usage(typed, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["build", "--url", typed])
    assert re.search("not a web address|user's name", capsys.readouterr().err)
