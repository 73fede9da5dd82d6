"""What a reviewer does in the browser."""


def saved(tab, button):
    with tab.expect_download() as download:
        tab.click(button)
    return download.value.path().read_text("utf-8-sig")


def having(tab, decision):
    cards = tab.locator(f".finding[data-decision={decision}]")
    return cards.evaluate_all("cards => cards.map(card => card.id.slice('finding-'.length))")
