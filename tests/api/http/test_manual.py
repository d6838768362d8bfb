"""The manual, as the referee serves it."""

import re
from urllib.parse import urldefrag, urljoin


def test_every_link_and_picture_of_the_served_manual_leads_somewhere_offline(client):
    pages, links = {}, {(str(client.get("/manual", follow_redirects=True).url), "")}
    while unread := {address for address, _ in links} - pages.keys():
        for address in unread:
            response = client.get(address)
            assert response.status_code == 200, address
            pages[address] = response.text if "html" in response.headers["content-type"] else ""
            assert not re.search(r'src="(https?:)?//|<script|style=', pages[address]), address
            found = (urljoin(address, each) for each in re.findall(r'(?:href|src)="([^"]+)"', pages[address]))
            links |= {tuple(urldefrag(each)) for each in found if each.startswith(client.address)}
    assert len(pages) > 15
    assert [(address, at) for address, at in links if at and f'id="{at}"' not in pages[address]] == []


def test_the_reference_has_every_route(client):
    paths = client.get("/openapi.json").json()["paths"]
    served = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"<h3 [^>]*><code>(.*?)</code>", client.get("/manual/docs/reference.md").text)) == served


def test_nothing_but_the_manual_is_served_with_it(client):
    for name in ("pyproject.toml", "docs/..%2Fpyproject.toml", "docs/animate_demo.py", "%2Fetc%2Fpasswd"):
        assert client.get(f"/manual/{name}").status_code == 404


def test_the_reference_sets_the_public_routes_apart_from_those_that_are_free_to_change(client):
    opening, public, own = client.get("/manual/docs/reference.md").text.split("<h2", 2)
    assert "free to change" in " ".join(opening.split())
    assert ("POST /api/undo</code></h3>" in public, "PUT /api/source</code>" in public) == (True, False)
    assert "PUT /api/source</code>" in own


def test_the_menu_groups_the_pages_by_reader_and_has_each_once(client):
    menu = client.get("/manual/README.md").text.partition("<nav")[2].partition("</nav>")[0]
    groups = dict(re.findall(r"<p>(.*?)</p><ul>(.*?)</ul>", menu))
    assert list(groups) == ["For a family", "For a streamer", "For a programmer", "How it works"]
    assert "docs/reference.md" in groups["For a programmer"]
    assert "models/balls.md" in groups["How it works"]
    addresses = re.findall(r'href="(.*?)"', menu)
    assert len(addresses) == len(set(addresses))
