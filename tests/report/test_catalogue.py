from string import Formatter

from sopaletras.values.notices import catalogue


def test_both_languages_say_the_same_things_with_the_same_values():
    english, spanish = (
        {
            key: {part[1] for part in Formatter().parse(line)} - {None}
            for key, line in catalogue(lang).items()
        }
        for lang in ("en", "es")
    )
    assert english == spanish
