import pytest
from playwright.sync_api import expect

import sopaletras
from tests.support import SAMPLES, encoded, needs
from tests.support import page as puzzle_page
from tests.web.browsing import (
    HOME,
    drag,
    drag_on_screen,
    expect_count,
    press,
    upload,
    upload_photo,
)

pytestmark = needs("chromium")
CUT_OFF = """() => [...document.querySelectorAll("button, label, select, p, h2")]
    .filter((each) => each.checkVisibility() && !each.matches(".unseen"))
    .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth + 1)
    .map((each) => each.textContent)"""


def view_box(page):
    return list(map(float, page.get_attribute("#view", "viewBox").split()))


def drag_through(page, *cells):
    """Those of a text puzzle, counted from 0."""
    boxes = (page.locator("#marks > text").nth(at).bounding_box() for at in cells)
    middles = (
        (own["x"] + own["width"] / 2, own["y"] + own["height"] / 2) for own in boxes
    )
    drag_on_screen(page, *middles)


def start_playing(page):
    upload_photo(page)
    page.get_by_label("Play", exact=True).check()
    expect_count(page, "You have found 0 of 5")


def test_game_counts_the_players_words_answers_a_wrong_drag_and_ends(visit, photo):
    page = visit("android")
    start_playing(page)
    expect(page.locator("#help")).to_contain_text("Drag along a word")
    drag(page, photo.centres[0][0], photo.centres[0][3])
    expect_count(page, "That is not a word of the list.")
    for count, word in enumerate(photo.words, 1):
        press(page, "Fit")
        ends = (word.start, word.end)
        drag(page, *(photo.centres[row - 1][column - 1] for row, column in ends))
        expect(page.locator("#words .done")).to_have_count(count)
    expect_count(page, "Finished! You found 5 of 5 yourself.")
    expect(page.locator("#words .done span").first).to_have_css(
        "text-decoration-line", "line-through"
    )
    press(page, "Play again")
    expect_count(page, "You have found 0 of 5")
    press(page, "Tick WEB")
    press(page, "Show all")
    expect_count(page, "Finished! You found 1 of 5 yourself.")
    page.get_by_label("Play", exact=True).uncheck()
    page.get_by_label("Only what is left").check()
    expect_count(page, "Left to find: 4 of 5")


def test_either_place_of_a_word_counts(visit):
    page = visit()
    upload(page, "twice.txt", b"3 4\nGATO\nXQZK\nGATO\nGATO")
    expect_count(page, "1 of 1")
    page.get_by_label("Play", exact=True).check()
    drag_through(page, 8, 11)
    expect_count(page, "Finished!")
    assert page.get_attribute(".band", "points").startswith("40,120")


def test_double_click_spends_one_hint_and_a_reload_keeps_its_word_and_the_zoom(visit):
    page = visit()
    start_playing(page)
    page.locator("#words .word", has_text="WEB").dblclick()
    expect_count(page, "Hint for WEB.")
    assert page.locator("#marks .arrow").count() == 0
    page.locator("#view").press("+")
    zoom = view_box(page)
    page.reload()
    expect_count(page, "You have found 0 of 5")
    assert view_box(page) == pytest.approx(zoom, abs=0.01)
    press(page, "Hint")
    expect_count(page, "Hint for WEB.")
    expect(page.locator("#marks .arrow")).to_have_count(1)


def test_list_is_one_tab_stop_and_the_keyboard_ticks_a_word(visit):
    page = visit()
    start_playing(page)
    expect(page.locator("#words button[tabindex='0']")).to_have_count(1)
    page.locator("#words button[tabindex='0']").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_count(page, "You have found 1 of 5")
    expect(page.locator("#words .tick").nth(1)).to_be_focused()
    expect(page.locator("#words .tick").nth(1)).not_to_have_css("outline-style", "none")


@pytest.mark.parametrize("locale", ["es-ES", "en-GB"])
def test_nothing_is_cut_off_on_a_narrow_phone_in_a_wide_font(visit, locale):
    page = visit("android", locale)
    page.evaluate("document.body.style.fontFamily = 'DejaVu Sans'")
    assert page.evaluate(CUT_OFF) == []
    page.set_input_files("#file", SAMPLES / "book.pdf")
    expect(page.locator("#page option")).to_have_count(2)
    assert page.evaluate(CUT_OFF) == []
    page.locator("#spoiler").check()
    assert page.evaluate(CUT_OFF) == []


def test_playing_is_chosen_before_the_photo_and_kept_with_each_puzzle(visit):
    page = visit()
    page.get_by_label("I want to play").check()
    page.set_input_files("#file", SAMPLES / "photo.jpg")
    expect_count(page, "You have found 0 of 5")
    assert page.locator(".band").count() == 0
    upload(page, "other.txt", b"1 4\nGATO\nGATO")
    expect_count(page, "You have found 0 of 1")
    page.get_by_label("Play", exact=True).uncheck()
    press(page, HOME)
    page.get_by_label("I want to play").uncheck()
    press(page, "photo.jpg")
    expect_count(page, "You have found 0 of 5")


def test_likely_words_are_not_given_away(visit):
    page, (truth, sheet) = visit(), puzzle_page(0, list_at="none")
    page.get_by_label("I want to play").check()
    upload(page, "bare.png", encoded(sheet.pixels))
    expect(page.locator("#accept-all")).to_be_visible()
    expect(page.locator("#offered")).to_contain_text(max(truth.words, key=len))
    expect(page.locator("#offered")).to_be_hidden()
    page.locator("#accept-all").click()
    expect_count(page, "You have found 0 of")


def test_drag_on_an_open_books_other_grid_counts(visit):
    page, book = visit(), sopaletras.solve(SAMPLES / "open-book.jpg")[0]
    page.get_by_label("I want to play").check()
    page.set_input_files("#file", SAMPLES / "open-book.jpg")
    expect_count(page, "You have found 0")
    for _ in range(3):
        page.locator("#view").press("-")
    other = book.puzzles[1]
    word = min(other.words, key=lambda own: max(own.start[1], own.end[1]))
    ends = (word.start, word.end)
    drag(page, *(other.centres[row - 1][column - 1] for row, column in ends))
    expect_count(page, "You have found 1")


def test_bent_word_must_be_followed_and_a_hinted_one_is_not_the_players_own(visit):
    page = visit()
    page.get_by_label("I want to play").check()
    words = "MARIPOSA,ELEFANTE,TORTUGAS,CABALLOS"
    rows = "MARIPELEFA\nXQZKOXQZKN\nWJQASWJQET\nTORTUCABAL\nXQZKGXQZKL\nWJQSAWJQSO"
    upload(page, "bent.txt", f"6 10\n{rows}\n{words}".encode())
    expect_count(page, "You have found 0 of 4")
    drag_through(page, 0, 23)
    expect_count(page, "That is not a word of the list.")
    drag_through(page, 0, 4, 24, 23)
    expect_count(page, "You have found 1 of 4")
    page.locator("#words .word", has_text="ELEFANTE").click()
    press(page, "Tick ELEFANTE")
    press(page, "Show all")
    expect_count(page, "Finished! You found 1 of 4 yourself.")


def test_word_in_view_moves_nothing_and_a_zoomed_game_can_be_moved(visit, photo):
    page = visit("android")
    upload_photo(page)
    fitted = view_box(page)
    for word in page.locator("#words .word").all():
        word.click()
        assert view_box(page) == pytest.approx(fitted, abs=0.01)
    page.get_by_label("Play", exact=True).check()
    page.locator("#view").press("+")
    zoomed = view_box(page)
    press(page, "Drag to move the picture")
    drag(page, photo.centres[5][5], photo.centres[5][3])
    assert view_box(page)[0] > zoomed[0] + 20
