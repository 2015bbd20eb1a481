import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_links_between_pages_lead_somewhere():
    patterns = "*.md", "docs/**/*.md", "clients/*/README.md"
    pages = [page for pattern in patterns for page in CHECKOUT.glob(pattern)]
    broken = [
        f"{page.relative_to(CHECKOUT)}: {link}"
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text(encoding="utf-8"))
        if not leads_somewhere(page, link)
    ]
    assert broken == []


@pytest.mark.parametrize("reader", ["playing", "clients", "running", "developing"])
def test_a_readers_first_page_is_short_and_leads_to_their_other_pages(reader):
    folder = CHECKOUT / "docs" / reader
    first = (folder / "README.md").read_text(encoding="utf-8")
    assert len(first.split()) <= 1200
    others = {page.name for page in folder.glob("*.md")} - {"README.md"}
    assert others - set(re.findall(r"\]\(([^)#]+)", first)) == set()
