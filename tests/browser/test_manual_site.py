"""The published manual, under a sub-path and with no other host in reach."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("query", "anchor"), [("silence a finding", "#silencing-a-finding"), ("select_first", ".select_first")]
)
def test_search_puts_the_section_first(site, visitor, query, anchor):
    page = visitor.context.new_page()
    page.goto(f"{site.url}manual/", wait_until="networkidle")
    page.locator(".md-search__button").click()
    page.get_by_role("combobox").fill(query)
    assert page.locator("ol a[href*='?h=']").first.get_attribute("href").endswith(anchor)


def test_the_page_for_a_wrong_address_needs_no_other_file_and_leads_to_the_manual(site, visitor):
    page = visitor.context.new_page()
    page.route("**/gone/", lambda route: route.fulfill(status=404, path=site.folder / "404.html"))
    page.goto(f"{site.url}manual/long/gone/")
    assert page.locator("[src], link[href]").count() == 0
    page.get_by_role("link").click()
    expect(page).to_have_url(f"{site.url}manual/")
