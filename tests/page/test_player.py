"""The tests' own player."""


def test_an_open_dialog_comes_before_the_page_behind_it(player):
    player.page.set_content("""
        <details id="behind"><summary>Recently deleted</summary></details><p>Only behind</p>
        <dialog><details id="inside"><summary>More options</summary></details></dialog>""")
    player.page.evaluate("document.querySelector('dialog').showModal()")
    player.sees("summary", "More options")
    player.sees("p", "Only behind")
    player.click("summary")
    assert player.page.evaluate("[behind.open, inside.open]") == [False, True]
    player.page.evaluate("document.querySelector('dialog').remove()")
    player.click("summary")
    assert player.page.evaluate("behind.open")
