"""Build the vocabularies that `--discover` ships with. docs/contributing.md says what
it needs.
"""

import argparse
import gzip
import json
from collections import defaultdict
from pathlib import Path

from wordfreq import top_n_list, zipf_frequency

from sopaletras.values.letters import fold

TARGET = Path("pipeline/sopaletras/inputs/vocabularies")
DICTIONARIES = Path("/usr/share/dict")
WORDNET_NOUNS = Path("/usr/share/wordnet/index.noun")
PHRASE = 2.0  # Zipf values taken off a phrase's rarest word
MOST_PHRASE = 3.0  # Zipf value
SCOWL_SIZES = (10, 20, 35, 40, 50, 55, 60)
RARE_SCOWL_SIZES = (70,)
# Letters; filler hardly ever spells so many, so rarer words and names of this length
# are safe to take.
LONG = 7
LONG_COMMON = 2.3  # Zipf value, as COMMON, for a long word
LETTERS = "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ"
LENGTHS = range(3, 21)
RAREST = 1.0  # Zipf value for a dictionary word that the corpus lacks
# Zipf value from which a word that no dictionary has, such as a name, is taken.
COMMON = 3.4
# Zipf values taken off a form that is not a headword: setters prefer headwords.
INFLECTED = 1.0
# The Zipf value that a rare word of so many letters needs.
RARE_FROM = {4: 2.8, 5: 2.1, 6: 1.6}
RAREST_LONG = 1.25
ENDINGS = ("", "S", "ES", "ED", "ING", "ER", "ERS", "Y")
# Beyond the published lists: stems that no innocent word starts with, and whole words.
BARRED_STEMS = """FUCK MOTHERFUCK SHIT BULLSHIT CUNT BITCH NIGG FAGG WHORE SLUT PORN MASTURB ORGASM PROSTITU WANK PISS
    GILIPOLL MIERD JOD CABRON MARICON PENDEJ CHINGA FORNICA SODOM PEDOFIL PEDOPHIL EYACUL EJACUL EROTI PUTEA CAGAD
    COJON BOLUD PELOTUD CULIA ASSHOLE GODDAM RETARD"""
BARRED = """ARSE CRAP DAMN DYKE HOMO PRICK PIMP HOOKER GOOK CHINK SPIC KIKE WOP DAGO NEGRO NEGRA TURD BUGGER SCREW
    RAPED RAPIST ORGIES PUSSIES PENE CULO CAGAR CAGA CAGO MEAR POLLA VERGA PICHA ZORRA PERRA TETA PUTO PUTON PUTITA
    PUTADA FOLLAR FOLLA FOLLADA FOLLANDO CARAJO CHOCHO OJETE MAMON MAMADA JOTO SUDACA ORGIA VIOLAR VIOLADA VIOLADOR
    VIOLACION CONCHUDO HUEVON CULERO PINCHE SEXO SEXUAL CONDON CONDOM BURDEL BROTHEL PAJERO"""
INNOCENT = {
    "MARTILLO",
    "ASNO",
    "TRIO",
    "INFIERNO",
    "SPICY",
    "SPICES",
    "SPICED",
    "BUTTER",
    "SCATTER",
    "TITER",
}


def _lines(path: Path) -> set[str]:
    data = path.read_bytes() if path.exists() else b""
    try:
        return set(data.decode().lower().split())
    except UnicodeDecodeError:
        return set(data.decode("latin-1").lower().split())


def _headwords(language: str, sizes: tuple[int, ...] = SCOWL_SIZES) -> set[str]:
    if language == "es":
        return _lines(DICTIONARIES / "spanish")
    names = (
        f"{region}-{kind}.{size}"
        for region in ("english", "american")
        for kind in ("words", "upper")
        for size in sizes
    )
    return {word for name in names for word in _lines(DICTIONARIES / "scowl" / name)}


def common(language: str) -> dict[str, float]:
    """Each word's Zipf value."""
    headwords = _headwords(language)
    headwords |= {
        word for word in _headwords(language, RARE_SCOWL_SIZES) if len(word) >= LONG - 1
    }
    zipfs = {word: max(zipf_frequency(word, language), RAREST) for word in headwords}
    for word in top_n_list(language, 120_000):
        stems = (word[:-1], word[:-2]) if word.endswith("s") else ()
        stems += tuple(stem[:-1] + "o" for stem in (word, *stems) if stem.endswith("a"))
        zipf = zipf_frequency(word, language)
        is_common = zipf >= (LONG_COMMON if len(word) >= LONG else COMMON)
        if word not in zipfs and (
            is_common or (language == "es" and any(stem in headwords for stem in stems))
        ):
            zipfs[word] = max(zipf - INFLECTED, RAREST)
    return zipfs


def rare(language: str, known: set[str]) -> dict[str, float]:
    """Names, inflections and rare words, beyond the `known` ones.

    Short ones would be spelt by chance too often.
    """
    zipfs = {
        word: zipf_frequency(word, language) for word in top_n_list(language, 400_000)
    }
    zipfs = {
        word: zipf
        for word, zipf in zipfs.items()
        if zipf >= RARE_FROM.get(len(word), RAREST_LONG)
    }
    if language == "en":
        lists = (f"scowl/english-proper-names.{size}" for size in (35, 50, 60, 70))
        names = (word for own in lists for word in _lines(DICTIONARIES / own))
        zipfs = dict.fromkeys(names, RAREST) | zipfs
    else:
        headwords = _headwords(language)
        no_verbs = (word for word in headwords if not word.endswith("r"))
        plurals = (word + ("s" if word[-1] in "aeo" else "es") for word in no_verbs)
        usual = (word for word in plurals if zipf_frequency(word[:-1], language) > 1.5)
        zipfs = dict.fromkeys(usual, RAREST) | zipfs
    keys = set(map(fold, known))
    long_enough = (word for word in zipfs if len(word) > 3)
    return {word: zipfs[word] for word in long_enough if fold(word) not in keys}


def phrases(known: dict[str, float], barred: set[str]) -> dict[str, float]:
    """English nouns of several `known` words, joined by underscores: tree_frog,
    maid_of_honor.
    """
    zipfs, keys = {}, set(map(fold, known))
    for line in WORDNET_NOUNS.read_text("utf-8").splitlines():
        words = line.partition(" ")[0].replace("-", "_").split("_")
        is_known = all(
            word in known and len(word) > 1 and _is_decent(word, barred)
            for word in words
        )
        is_phrase = len(words) > 1 and words[0] not in ("genus", "family")
        if is_phrase and is_known and fold("".join(words)) not in keys:
            zipfs["_".join(words)] = min(
                max(min(map(known.__getitem__, words)) - PHRASE, RAREST), MOST_PHRASE
            )
    return zipfs


def _is_decent(word: str, barred: set[str]) -> bool:
    key = fold(word)
    return key.replace("Ñ", "N") not in barred and not key.startswith(
        tuple(BARRED_STEMS.split())
    )


def as_text(zipfs: dict[str, float], barred: set[str]) -> str:
    bands = defaultdict(list)
    for word, zipf in zipfs.items():
        key = fold(word)
        is_spelt = word.replace("_", "").isalpha() and set(key) <= set(LETTERS)
        is_plain = is_spelt and len(key) in LENGTHS
        if is_plain and _is_decent(word, barred):
            bands[round(zipf * 4) / 4].append(word)
    return "".join(
        f"{zipf} {' '.join(sorted(bands[zipf]))}\n"
        for zipf in sorted(bands, reverse=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "obscenities", type=Path, help="the folder of the npm package naughty-words"
    )
    folder = parser.parse_args().obscenities
    saved = ((folder / f"{name}.json").read_text("utf-8") for name in ("es", "en"))
    listed = [word for own in saved for word in json.loads(own)]
    roots = {
        fold(word).replace("Ñ", "N") for word in [*listed, *BARRED.split()]
    } - INNOCENT
    barred = {root + ending for root in roots for ending in ENDINGS} - INNOCENT
    for language in ("es", "en"):
        known = common(language)
        files = {language: known, f"{language}-rare": rare(language, set(known))}
        files |= {"en-phrases": phrases(known, barred)} if language == "en" else {}
        for name, zipfs in files.items():
            text = as_text(zipfs, barred)
            (TARGET / f"{name}.txt.gz").write_bytes(
                gzip.compress(text.encode(), mtime=0)
            )
            print(f"{name}: {len(text.split()) - len(text.splitlines())} words")


if __name__ == "__main__":
    main()
