from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import normalize

from tests import writers
from verification.text import language, ngrams, overlap, passages, views
from verification.text.text import Text


def tokens(string):
    text = Text(string)
    return [text.string[start:end] for start, end in zip(text.tokens.starts, text.tokens.ends, strict=True)]


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("It's 42,ok\nyes", ["It", "'", "s", "42", ",", "ok", "\n", "yes"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("我爱你。", ["我", "爱", "你", "。"]),
        ("یہ کتاب ہے۔", ["یہ", "کتاب", "ہے", "۔"]),
        ("", []),
    ],
)
def test_tokens_in_any_script(string, expected):
    assert tokens(string) == expected


@given(st.text())
def test_equal_tokens_and_only_those_share_a_hash(string):
    found, hashes = tokens(string), Text(string).tokens.exact.tolist()
    assert len(set(zip(found, hashes, strict=True))) == len(set(found)) == len(set(hashes))


@given(st.text("abc ", max_size=12))
def test_counts_agree_with_counting_strings(string):
    text = Text(string)
    expected = Counter(text.string[i : i + n] for n in range(1, 5) for i in range(len(text.string) - n + 1))
    assert sorted(views.CHARACTERS.count(text)[1]) == sorted(expected.values())


def test_shape_and_mask():
    assert "".join(map(chr, views.SHAPE.symbols(Text("Hello, NASA 42!")))) == "Aa, AAAA 00!"
    frames = views.masked(np.sort(Text("the of").words))
    assert frames.symbols(Text("The end of Rome.")).tolist() == frames.symbols(Text("the start of spring.")).tolist()
    assert frames.symbols(Text("The end of Rome.")).tolist() != frames.symbols(Text("One end of Rome.")).tolist()


def test_how_a_file_was_saved_is_not_style():
    assert Text("\ufeffcafe\u0301\r\n\r\n \r\nend\r\n").string == "café\n\nend"


@given(st.lists(st.integers(1, 2500), min_size=1, max_size=6))
def test_passages_lose_no_word(lengths):
    texts = [Text(" ".join([f"w{number}"] * length)) for number, length in enumerate(lengths)]
    cut = passages.from_texts(texts)
    assert sum(len(each.text.words) for each in cut) == sum(lengths)
    assert all(len(each.text.words) < passages.LONGEST + passages.SHORTEST for each in cut)


def test_shared_runs_go_and_short_phrases_stay():
    quotation = "one two three four five six seven eight nine ten eleven"
    own, shared = overlap.without_shared(Text(f"I wrote: {quotation}. So one two three"), [Text(f"X {quotation} y")])
    assert (own.string, shared) == ("I wrote: So one two three", 11)


def test_fingerprints_find_an_edited_copy():
    prints = overlap.Fingerprints.of([Text(writers.text(name, 0)) for name in "abc"], [0, 1, 2])
    assert prints.owners_of(Text(f"Dear Sir, {writers.text('b', 0).upper()} Yours")) == {1}
    assert prints.owners_of(Text(writers.text("b", 1))) == set()


def test_languages_differ_only_when_it_is_plain():
    english = language.detect(writers.text("a", 0))
    assert english.differs_from(language.detect(writers.SPANISH))
    assert not english.differs_from(language.detect("ok lol"))


def test_a_word_processor_or_a_web_page_is_not_style():
    typed = "\"It's late - isn't it?\" she said--twice...\n\nWe left."
    assert Text("\ufeff“It’s late – isn’t it?” she\u00a0said—twice… \r\n \r\n\r\nWe le\u00adft.\r\n").string == typed


@pytest.mark.parametrize("most", [1, 255, 256, 70_000])
def test_unit_rows_hold_the_chosen_buckets_alone(most):
    symbols = np.random.default_rng(0).integers(0, 10**5, 200_000).astype(np.uint64)
    counts = ngrams.matrix([ngrams.count(symbols[:size], 1, 1) for size in (0, 3, 200_000, 0, 150_000, 0)])
    buckets = ngrams.commonest(counts, most)
    assert len(buckets) == most
    expected = normalize(np.sqrt(counts[:, buckets].toarray()))
    np.testing.assert_allclose(ngrams.unit_rows(counts, buckets, np.sqrt).toarray(), expected, rtol=1e-3)
