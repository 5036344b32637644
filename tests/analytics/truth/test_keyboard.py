from django.urls import reverse
from playwright.sync_api import expect

from analytics.models import Round
from analytics.truth.labels import Labels


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_post_goes_through_both_rounds_by_keyboard(event, anna, boris, add_posts, add_film, visit):
    add_film("Home", titles={"": "Home", "el": "Σπίτι"})
    add_film("Capital", directors={"": ["Anton Brevald"]})
    add_film("Capital City")
    add_posts("Loved Home. Brevald's new one is a bore")

    page = visit(anna, reverse("admin:label-posts", args=[event.slug, "random"]))
    status = page.locator("#labelling [role=status]")
    press(page, "s")
    expect(status).to_have_text("Skipped.")
    page.dispatch_event("#labelling", "keydown", {"key": "θ", "code": "KeyU"})  # U on a Greek keyboard
    expect(status).to_have_text("Undone.")
    press(page, "2", "e")
    page.keyboard.type("σπιτ")
    press(page, "Enter", "3", "e")
    page.keyboard.type("capi")
    press(page, "ArrowDown", "Enter", "n")
    page.keyboard.type("sure? 1 of 2")
    press(page, "Enter")
    expect(page.get_by_text("Nothing more for you here")).to_be_visible()
    first = event.annotations.get()
    assert Labels.of(first) == Labels(
        "neutral", ("capital-city", "home"), {"capital-city": "neutral", "home": "positive"}
    )

    page = visit(boris, reverse("admin:label-posts", args=[event.slug, "check"]))
    expect(page.get_by_text("sure? 1 of 2")).to_be_visible()
    press(page, "ArrowDown", "x", "e")
    page.keyboard.type("brev")
    press(page, "Enter", "1", "Enter")
    expect(status).to_have_text("Saved.")

    assert list(event.annotations.order_by("pk").values_list("round", "annotator")) == [
        (Round.FIRST, anna.pk),
        (Round.CHECK, boris.pk),
    ]
    assert list(event.verdicts.values_list("sentiment", "entities", "toward")) == [
        ("neutral", ["capital", "home"], {"capital": "negative", "home": "positive"})
    ]


def test_a_label_is_corrected_on_its_card(event, anna, add_posts, analyse, visit):
    add_posts("Wonderful, I love standing in the rain")
    analyse()

    page = visit(anna, reverse("posts", args=[event.slug]))
    card = page.locator("article.post")
    card.get_by_role("button", name="Correct").click()
    card.get_by_role("button", name="Cancel").click()
    card.get_by_role("button", name="Correct").click()
    card.get_by_label("The post as a whole").select_option("negative")
    card.get_by_role("button", name="Save").click()

    expect(card.locator("footer")).to_contain_text("Negative Checked")
    assert event.verdicts.get().sentiment == "negative"
