from string import Formatter

from update_catalogue import source_messages, translations

from mjcalc.i18n import _, set_language


def fields(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


def test_every_message_has_japanese_with_the_same_fields():
    japanese = translations()
    assert set(japanese) == source_messages()
    assert [
        message for message, text in japanese.items() if not text or fields(text) != fields(message)
    ] == []


def test_the_compiled_catalogue_is_up_to_date():
    set_language("ja")
    assert {message: _(message) for message in translations()} == translations()
