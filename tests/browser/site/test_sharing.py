"""Save, share, print, as a site's owner uses it."""

from playwright.sync_api import expect

from tests.browser.play.actions import choose_menu_item, press_button


def test_the_copied_code_shows_what_the_preview_did(open_game, tmp_path, publish_article, run_axe):
    page = open_game("game=archery&sides=Ann,Bo", permissions=["clipboard-read", "clipboard-write"])
    choose_menu_item(page, "Save, share, print")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("tab", name="This setup").press("Enter")
    expect(dialog.get_by_label("Quick game")).to_be_checked()
    dialog.get_by_label("Dark").check()
    dialog.get_by_label("Accent colour").fill("#ffcc00")
    expect(dialog.locator("double-six .action")).to_have_css("background-color", "rgb(255, 204, 0)")
    assert run_axe(page) == []
    dialog.get_by_label("Chart").check()
    expect(dialog.locator("double-six table")).to_contain_text("Inner gold")
    press_button(page, "Copy embed code")
    expect(dialog).to_contain_text("Copied")
    code = page.evaluate("navigator.clipboard.readText()")
    assert "Ann" not in code

    url = publish_article("")
    (tmp_path / "article.html").write_text(f"<!doctype html>{code}")
    page.goto(url)
    expect(page.get_by_role("table")).to_contain_text("Inner gold")
    expect(page.locator(".chart")).to_have_css("--accent", "rgb(255,204,0)")
    expect(page.locator(".chart")).to_have_css("background-color", "rgb(30, 38, 34)")
