from monitoring.text.names import recognise_names, words_of_names
from monitoring.text.prepared import PreparedText, prepare


def names_in(text, language="en"):
    return recognise_names([PreparedText(text, language)])[0]


def test_people_and_places_that_the_model_never_saw_are_found():
    found = names_in("Just met Marta Velinski at the station in Thessaloniki and she was lovely")
    assert found == {"marta", "velinski", "thessaloniki"}


def test_plain_words_handles_and_links_are_no_names():
    assert names_in("@marta_v the queue is far too long today https://example.org/London") == set()


def test_each_text_gets_its_own_names_and_other_languages_get_none():
    texts = ["We are flying to London tomorrow morning", "Η Μαρία πήγε στο London χθες", "", "I love living in Paris"]
    assert recognise_names([prepare(text) for text in texts]) == [{"london"}, set(), set(), {"paris"}]


def test_a_catalogues_names_serve_in_any_language():
    assert words_of_names(["Agnès Varda", "Ολύμπιον"]) == {"agnes", "varda", "ολυμπιον"}
