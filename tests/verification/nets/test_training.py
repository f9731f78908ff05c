"""The loop and every network, on whatever device there is. These need neither Django nor gensim."""

import subprocess
import sys

import numpy as np
import pytest
import torch
from torch import nn

from benchmarks import nets
from verification import storage
from verification.errors import InputError
from verification.methods import paper_settings as settings
from verification.monitor import SILENT, Checkpoint, Recorder, Stopped
from verification.nets import chaos, lessons, training
from verification.nets.dcgan import Dcgan
from verification.nets.embedding import Convolution
from verification.nets.glove import Glove
from verification.nets.windows import Windows


class Kept(Checkpoint):
    content = None

    def load(self):
        return self.content and storage.load(self.content)

    def save(self, state):
        self.content = storage.dump(state())


class Mortal(Recorder):
    def __init__(self, kept, dies_at=None):
        super().__init__(SILENT)
        self.kept, self.dies_at, self.started = kept, dies_at, []

    def checkpoint(self):
        return self.kept

    def progress(self, stage, done, total):
        if done == self.dies_at:
            raise Stopped
        self.started.append(done)


class Line(training.Lesson):
    """One weight, which wants to be 1. A batch above `room` asks for more memory than any machine has."""

    def __init__(self, room=1000, rate=0.1, validations=()):
        super().__init__()
        self.weight, self.room, self.rate, self.validations = nn.Parameter(torch.zeros(1)), room, rate, validations
        self.seen = []

    def optimisers(self):
        return [torch.optim.SGD(self.parameters(), self.rate)]

    def batches(self, size):
        return torch.arange(64).split(size)

    def losses(self, batch):
        if len(batch) > self.room:
            torch.empty(2**48, device=self.weight.device)
        loss = (self.weight - 1).square().sum()
        return [loss], {"training_loss": loss}

    def validate(self, epoch, monitor):
        self.seen.append(self.weight.item())
        return {"validation_loss": self.validations[epoch - 1]} if self.validations else {}


@pytest.mark.parametrize("name", nets.LESSONS)
def test_every_network_learns_and_ends_on_the_cpu(name):
    lesson, monitor = nets.LESSONS[name](48), Recorder(SILENT)
    history = training.train(lesson, training.Course(6, 16, 0, patience=6), monitor)
    assert monitor.reports["device"] == training.best_device().type
    assert {each.device.type for each in lesson.state_dict().values()} == {"cpu"}
    if name != "dcgan":
        assert history.epochs[-1]["training_loss"] < 0.9 * history.epochs[0]["training_loss"]
        assert max(each["validation_accuracy"] for each in history.epochs) > 0.7


@pytest.mark.parametrize("name", ["word-cnn-gan", "siamese-cnn-lstm", "cgr-cnn", "dcgan"])
def test_a_run_that_is_resumed_equals_one_that_never_stopped(name):
    course, kept = training.Course(3, 16, 0, patience=3, annealed=True), Kept()
    whole, resumed, uninterrupted, second = nets.LESSONS[name](24), nets.LESSONS[name](24), Mortal(Kept()), Mortal(kept)
    training.train(whole, course, uninterrupted)
    with pytest.raises(Stopped):
        training.train(nets.LESSONS[name](24), course, Mortal(kept, dies_at=2))
    training.train(resumed, course, second)
    assert second.started == [2] and [point["step"] for point in second.points] == [1, 2, 3]
    # A GPU adds in no fixed order.
    if training.best_device().type == "cpu":
        assert second.points == uninterrupted.points
        torch.testing.assert_close(resumed.state_dict(), whole.state_dict(), rtol=0, atol=0)


def test_what_follows_a_course_is_the_same_when_it_is_only_replayed():
    kept, drawn = Kept(), []
    for seed in (1, 2):
        torch.manual_seed(seed)
        training.train(Line(), training.Course(2, 64, 0), Mortal(kept))
        drawn.append(torch.rand(1))
    assert drawn[0] == drawn[1]


def test_it_stops_early_and_keeps_the_best_epoch():
    lesson = Line(validations=[3, 1, 2, 2, 0])
    history = training.train(lesson, training.Course(5, 64, 0, patience=2), SILENT)
    assert (history.best_epoch, len(history.epochs)) == (2, 4) and lesson.weight.item() == lesson.seen[1]


def test_out_of_memory_retries_with_a_smaller_batch_and_then_fails_with_the_cause():
    assert training.train(Line(room=8), training.Course(2, 64, 0), SILENT).batch_size == 8
    with pytest.raises(InputError, match="ran out of memory, even with a batch of 2"):
        training.train(Line(room=1), training.Course(2, 64, 0), SILENT)


def test_a_loss_that_is_no_number_ends_the_run():
    with pytest.raises(InputError, match=r"stopped being a number in epoch 1\. Try a lower learning rate"):
        training.train(Line(rate=1e6), training.Course(2, 2, 0), SILENT)


def test_each_of_the_three_gans_trains_and_what_they_make_reaches_the_classifier():
    lesson = nets.LESSONS["word-cnn-gan"](24)
    before = training.arrays(lesson.state_dict())
    training.train(lesson, training.Course(1, 16, 0), SILENT)
    after = training.arrays(lesson.state_dict())
    assert all((before[name] != after[name]).any() for name in before if name.startswith(("generators", "discrim")))
    (loss, *_), _ = lesson.losses(lesson.batches(16)[0])
    assert all(each.any() for each in torch.autograd.grad(loss, [each[0].weight for each in lesson.generators]))


def test_a_dcgan_comes_to_vary_as_its_images_do():
    torch.manual_seed(0)
    images = torch.full((16, 1, 128**2), 0.1)
    images[:8] = 0.9
    gan = Dcgan(images, settings.CgrCnnGanSettings(gan_learning_rate=0.002))

    def distance():
        """Of the generated images' brightness from the nearer of the two real ones."""
        return (gan.generate(32).mean((1, 2))[:, None] - torch.tensor([0.1, 0.9])).abs().amin(1).mean().item()

    untrained = distance()
    training.train(gan, training.Course(200, 16, 0), SILENT)
    assert distance() < 0.7 * untrained


def test_generated_images_join_each_epoch_once_with_their_authors():
    lesson = nets.LESSONS["cgr-cnn"](24)
    places = torch.cat(lesson.batches(16))
    made = places[places[:, 2] < 0, 0]
    assert sorted(lesson.generated_labels[made].tolist()) == [author for author in range(nets.AUTHORS) for _ in "ab"]


def test_glove_puts_words_that_keep_the_same_company_together():
    torch.manual_seed(0)
    glove = Glove([torch.randint(1, 6, (40,)) + 5 * (number % 2) for number in range(60)] + [torch.arange(11)], 11, 8)
    training.train(glove, training.Course(60, 64, 0), SILENT)
    cosines = torch.corrcoef(glove.vectors()[1:] - glove.vectors()[1:].mean(0))
    assert cosines[:5, :5].mean() > 0.3 > -0.3 > cosines[:5, 5:].mean()


def test_the_convolution_is_conv1d():
    ours, features = Convolution(settings.ConvolutionSettings(filters=4, single_filters=0), 5), torch.randn(2, 9, 5)
    theirs = nn.functional.conv1d(features.mT, ours.filters.weight.view(4, 3, 5).mT, ours.filters.bias, padding=1)
    torch.testing.assert_close(ours(features), theirs.mT)


def test_tiles_cover_each_text_once_and_fresh_windows_favour_no_author():
    texts = [torch.arange(1, 1 + length) for length in (1000, 7, 95)]
    windows = Windows(texts, 20)
    rows = windows.take(windows.tiles())
    assert rows[rows > 0].tolist() == torch.cat(texts).tolist()
    places = torch.cat(windows.balanced(10, torch.tensor([0, 1, 1]), crop=0.5, most=1000))
    assert (places[:, 0] == 0).float().mean() == pytest.approx(0.5, abs=0.02)
    assert (places[:, 1] + places[:, 2] <= (windows.starts + windows.lengths)[places[:, 0]]).all()


def test_pairs_are_balanced_and_never_a_window_with_itself():
    labels = torch.tensor([2, 0, 1, 0, 2, 1, 0])
    firsts = torch.arange(7).repeat(50)
    same, other = lessons.partners(labels, firsts)
    assert (labels[same] == labels[firsts]).all() and (same != firsts).all() and (labels[other] != labels[firsts]).all()


def test_the_augmentations_move_images_and_restitch_each_authors_own_text():
    image = torch.zeros(8, 1, 128, 128)
    image[..., 60:68, 60:68] = 1
    moved = chaos.square(chaos.moved(image.flatten(2)))
    assert moved.sum((1, 2, 3)).numpy() == pytest.approx(64, rel=0.1) and (moved * image).sum() < 0.5 * image.sum()
    texts = [torch.arange(4000) + 10_000 * author for author in (0, 1)]
    more = chaos.restitched(lessons.Examples(texts, torch.tensor([0, 1]), 1000))
    assert len(more.texts) > 40 and all(
        (text // 10_000 == label).all() for text, label in zip(more.texts, more.labels, strict=True)
    )
    assert np.any(np.diff(more.texts[2]) < 0)


def test_they_import_neither_django_nor_gensim():
    code = "import sys, benchmarks.nets; assert not {'django', 'gensim', 'transformers', 'numba'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
