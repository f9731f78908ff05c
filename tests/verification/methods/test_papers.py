"""What is particular to each paper. The contract test has what all kinds share."""

import random
import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tests import writers
from verification import storage
from verification.errors import InputError
from verification.evaluation import splits
from verification.evidence import training
from verification.methods import catalog, evolution, word_vectors
from verification.methods.model import to_fit
from verification.methods.paper_settings import GefesSettings
from verification.monitor import SILENT, Recorder
from verification.nets.chaos import draw
from verification.text import chaos
from verification.text.cleaning import clean
from verification.text.features import Features
from verification.text.passages import Document, Passage, by_author, from_documents
from verification.text.text import Text

FEW = from_documents(writers.documents("abc", 8))
PRESETS = [(kind.key, preset) for kind in catalog.KINDS.values() if kind.trained for preset in kind.presets]
VARIANTS = [
    *(("word-cnn", {"optimiser": name, "learning_rate": 0.01}) for name in ("sgd", "rmsprop")),
    ("word-cnn", {"convolution_layers": 2, "dense_layers": 2, "kernel_size": 4, "vectors": "subword"}),
    *(("cgr-cnn", {"augmentation": name, "chunk": 1000}) for name in ("move", "restitch")),
    *(("cgr-cnn", {"kernel_size": size, "pooling": how}) for size in (3, 4) for how in ("max", "stride")),
]


def fitted(recipe, passages=FEW):
    model, monitor = recipe.build(), Recorder(SILENT)
    model.fit(passages, monitor)
    return model, monitor


def test_every_trained_kind_has_its_papers_preset():
    assert len({key for key, preset in PRESETS if preset == "paper"}) == 11


@pytest.mark.parametrize(
    ("key", "preset", "changes"),
    [*((*each, {}) for each in PRESETS), *((key, "default", changes) for key, changes in VARIANTS)],
)
def test_each_preset_and_variant_learns_and_is_saved_whole(quick, key, preset, changes):
    recipe = quick(key, preset, **changes | ({} if key in ("gefes", "ghd") else {"epochs": 3}))
    model, monitor = fitted(recipe)
    if losses := [point["training_loss"] for point in monitor.points if "training_loss" in point]:
        assert min(losses[1:]) < losses[0]
    loaded, texts = recipe.build(), [each.text for each in FEW[::5]]
    loaded.restore(storage.load(storage.dump(model.state())))
    assert np.array_equal(loaded.logits(loaded.vectors(texts)), model.logits(model.vectors(texts)))


def test_a_bag_of_words_knows_no_order(quick):
    model, _ = fitted(quick("word-cnn", "bag-of-words", epochs=1))
    words = writers.text("a", 0).split()
    one, other = model.vectors([Text(" ".join(words)), Text(" ".join(words[::-1]))])
    assert one == pytest.approx(other, abs=1e-4)


def test_the_cleanings():
    tweet = Text("RT @ann: Don't miss THIS!! 😀❤️ :D https://t.co/x1 #Vote2016")
    assert clean(tweet, "tweets").string == "don t miss this vote2016"
    # The same words from an Arabic keyboard, with vowel marks and a stretched letter.
    assert clean(Text("كِتـاب، يه ہے۔"), "urdu").string == clean(Text("کتاب یہ ہے"), "urdu").string == "کتاب یہ ہے"


@pytest.mark.parametrize("layout", ["word2vec.txt", "glove.txt", "word2vec.bin"])
def test_uploaded_vectors_are_what_the_network_starts_from(quick, tmp_path, layout):
    rows = {"Committee": [1.0, 0, 0], "council": [1.0, 0, 0], "bridge": [0, 2.0, 0], "unheard": [0, 0, 1.0]}
    if layout.endswith(".bin"):
        body = b"".join(word.encode() + b" " + np.float32(row).tobytes() for word, row in rows.items())
    else:
        body = "".join(f"{word} {' '.join(map(str, row))}\r\n" for word, row in rows.items()).encode()
    (tmp_path / layout).write_bytes(b"4 3\n" * layout.startswith("word2vec") + body)
    model, _ = fitted(replace(quick("siamese-cnn", epochs=1, learning_rate=1e-6), vectors=tmp_path / layout))
    own = model.encoder.embedding.words.weight[[model.words.index(word) for word in ("committee", "council", "bridge")]]
    assert (own @ own[0]).tolist() == pytest.approx([1, 1, -1], abs=0.01)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "does not hold"),
        (b"Dear Ann,\nhow are you?", "does not hold"),
        (b"\xff\xfe\x00", "does not hold"),
        (b"x 1 2\ny 3 4\n", "none of the texts' words"),
        (b"a nan 1\nb 1 1\n", "does not hold"),
    ],
)
def test_a_file_that_gives_no_vectors_is_refused(tmp_path, content, cause):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        word_vectors.read(tmp_path / "v.txt", ["", "a", "b"], 8)


@pytest.mark.parametrize("tuning", ["frozen", "fine-tuned"])
def test_bert_is_frozen_or_tuned_and_its_model_needs_its_folder_no_more(quick, tmp_path, tuning):
    folder = shutil.copytree(quick("siamese-bert").settings.encoder, tmp_path / "encoder")
    recipe = quick("siamese-bert", encoder=str(folder), tuning=tuning, epochs=1)
    untrained, loaded = recipe.build(), recipe.build()
    untrained.prepare([Text("a")], SILENT)
    model, _ = fitted(recipe)
    same = all(map(torch.equal, untrained.reader.parameters(), model.reader.parameters(), strict=True))
    assert same == (tuning == "frozen")
    shutil.rmtree(folder)
    content = storage.dump(model.state())
    loaded.restore(storage.load(content))
    assert np.array_equal(loaded.vectors([FEW[0].text]), model.vectors([FEW[0].text]))


def test_bert_downloads_nothing_unasked_and_names_a_bad_folder(quick, tmp_path):
    with pytest.raises(InputError, match="needs an encoder"):
        fitted(catalog.kind("siamese-bert").recipe())
    with pytest.raises(InputError, match="could not be loaded"):
        fitted(quick("siamese-bert", encoder=str(tmp_path)))


@given(st.text("abcdefghijklmnopqrstuvwxyzAÉ ,.'9字", max_size=60))
def test_the_walk_is_the_chaos_game(string):
    alphabet, text = chaos.Alphabet.english(), Text(string)
    x, y, pixels = 0.5, 0.5, []
    for code in alphabet.classes.take(chaos._folded(text), mode="clip"):
        for corner in divmod(code, 4) if code >= 0 else ():
            # Rounded down to the pixel, as exact fractions would be.
            x, y = ((int(128 * side) / 128 + bit) / 2 for side, bit in ((x, corner % 2), (y, corner // 2)))
            pixels.append(1 + 128 * int(128 * y) + int(128 * x))
    assert alphabet.walk(text).ravel().tolist() == pixels


def test_the_english_classes_are_the_papers():
    codes = chaos.Alphabet.english().classes[list(b"gitmla sen,ubfco")]
    assert codes.tolist() == list(range(16))


def test_any_script_gets_balanced_classes_and_a_full_image():
    chance = random.Random(0)
    letters = [chr(0x4E00 + number) for number in range(400)]
    texts = [Text("".join(chance.choices(letters, [1 / (rank + 9) for rank in range(400)], k=3000))) for _ in "abc"]
    assert chaos.Alphabet.english().coverage(texts) == 0
    alphabet = chaos.Alphabet.derived(texts, 0)
    loads = np.bincount(alphabet.classes[np.concatenate([text.points for text in texts])])
    assert len(loads) == 16 and loads.max() < 1.05 * loads.min()
    assert (draw(torch.from_numpy(chaos.walks([alphabet], texts[0]))[None]) > 0).sum() > 4000


@pytest.mark.parametrize(
    ("key", "changes", "cause"),
    [("cgr-cnn", {"classes": "english"}, "skip 100%"), ("siamese-cnn", {"cleaning": "tweets"}, "share a word")],
)
def test_settings_that_would_leave_nothing_of_the_texts_are_refused(quick, key, changes, cause):
    faces = [Document(face * (50 + number), face) for face in "😀🙃" for number in range(6)]
    with pytest.raises(InputError, match=cause):
        fitted(quick(key, **changes), from_documents(faces))


def test_a_long_text_is_cut_into_chunks():
    text = Text(writers.text("a", 0, sentences=400))
    sizes = [len(each.string) for each in catalog.kind("cgr-cnn").recipe().build().chunks(text)]
    assert len(sizes) == round(len(text.string) / 3500) and 3000 < min(sizes) < max(sizes) < 4000


def test_there_are_hundreds_of_features_and_their_names_say_what_they_count():
    features = Features.of([each.text for each in FEW])
    assert len(set(features.names)) == len(features.names) >= 400
    rates = dict(zip(features.names, features.measure([Text("The roof , the wall.")])[0] ** 2, strict=True))
    expected = {"word “the”": 2 / 4, "a space before a comma": 1 / 4, "words of 4 letters": 2 / 4, "character “o”": 0.1}
    assert {name: rates[name] for name in expected} == pytest.approx(expected)


def test_evolution_finds_the_features_that_matter():
    chance, labels = np.random.default_rng(0), np.arange(400) % 10
    rows = chance.normal(0, 3, (400, 40)).astype(np.float32)
    rows[:, :8] = chance.normal(0, 1, (10, 8))[labels] + chance.normal(0, 0.6, (400, 8))
    own, held = (
        evolution.LineUp.of(rows[:100], labels[:100], rows[some], labels[some], "author")
        for some in (slice(100, 300), slice(300, 400))
    )
    points = []
    found = evolution.evolve(own, held, GefesSettings(), chance, points.append)
    assert points[-1].figures["best_fitness"] < points[0].figures["best_fitness"] / 2
    assert found.mask[:8].mean() > 0.7 > 0.3 > found.mask[8:].mean()
    assert held.accuracy(found.mask) > held.accuracy(np.ones(40, bool)) + 0.2


def test_ghd_takes_the_best_threshold_within_half_the_features_and_meets_strangers(quick):
    evaluation = training.train(writers.documents(writers.crowd(30), 6, sentences=8), quick("ghd"), True).evaluation
    sweep, shares = evaluation["sweep"], np.array(evaluation["histogram"]["shares"])
    step = round(100 * sweep["threshold"])
    allowed = [own for own, used in zip(sweep["accuracy"], sweep["used"], strict=True) if 0 < used <= len(shares) / 2]
    assert len(sweep["used"]) == 101 and sweep["accuracy"][step] == max(allowed)
    assert evaluation["unseen"]["used"] == sweep["used"][step] == (shares >= sweep["threshold"]).sum()
    assert evaluation["unseen"]["authors"] == 10 and evaluation["unseen"]["mask"] > 0.2


@pytest.mark.parametrize("seed", range(4))
def test_chunks_and_near_copies_stay_on_one_side(seed):
    long = [Document(writers.text("a", number, sentences=200), "a") for number in range(4)]
    copies = [Document(writers.text("b", number) + ending, "b") for number in range(5) for ending in ("", " Yours, B.")]
    passages = splits.copies_together(from_documents([*long, *copies, Document(writers.text("b", 0) + " So.", "a")]))
    for kept, held in (splits.hold_out(passages, 0.3, seed), *splits.folds(passages, 3, seed)):
        assert held and not {each.work for each in kept} & {each.work for each in held}
        assert not {each.text.string[:300] for each in kept} & {each.text.string[:300] for each in held}


def test_the_test_texts_play_no_part_in_training(quick):
    division = training.Division.of(FEW, False, 0)
    swapped = replace(division, test=[replace(each, text=Text(writers.text("z", 0))) for each in division.test])
    one, other = (training.calibrated(each, quick("word-cnn", epochs=2), None, SILENT) for each in (division, swapped))
    assert storage.dump(one.folds[0].model.state()) == storage.dump(other.folds[0].model.state())


def test_monte_carlo_cross_validation_tries_five_different_splits(quick):
    documents = writers.documents("abcd", 12, sentences=6)
    found = training.train(documents, quick("gefes"), cross_validation="monte-carlo").evaluation["cross_validation"]
    assert len(found["accuracies"]) == 5 and len(set(found["accuracies"])) > 1 and found["mean"] > 0.35


def test_two_books_each_are_both_learned_in_the_end(quick):
    books = [Document(writers.text(writer, n), writer, f"book {n % 2}") for writer in "abc" for n in range(8)]
    learned = {}
    for refit in ("never", "if-needed"):
        model, _ = fitted(quick("cgr-svd", refit=refit), from_documents(books))
        learned[refit] = model.basis.shape[1]
    assert learned == {"never": 11, "if-needed": 23}


def test_fitting_takes_a_bounded_sample_of_very_many_authors():
    text = Text("a")
    passages = [Passage(text, str(author), str(work)) for author in range(5000) for work in range(4)]
    assert len(to_fit(passages)) == 3000 and len(by_author(to_fit(passages))) == 1000


def test_a_missing_gensim_is_named_with_its_remedy(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(InputError, match=r"need gensim.*build_gensim"):
        word_vectors.learn("word2vec", [torch.tensor([1, 2])], ["", "a", "b"], 8, 0, SILENT)
    with pytest.raises(InputError, match="need gensim"):
        word_vectors.read(tmp_path / "v.txt", ["", "a", "b"], 8)
