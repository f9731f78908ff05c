"""What an examiner could run instead. It needs scikit-learn and bitig, and nothing of Penmark's.

python benchmarks/peers.py SUITE_FOLDER PEER      prints a JSON list: a raw score or an author for each line
"""

import gzip
import json
import sys
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler
from sklearn.svm import LinearSVC


def _read(suite: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(suite / f"{name}.jsonl.gz") as file:
        return list(map(json.loads, file))


def _population(suite: Path) -> list[str]:
    if (suite / "reference.jsonl.gz").exists():
        return [line["text"] for line in _read(suite, "reference")]
    return sorted({text for line in _read(suite, "calibration") for text in (line["questioned"], *line["known"])})


def cosine_delta(suite: Path) -> list[float]:
    """As in stylo, on the 1,000 commonest tokens."""
    population, problems = _population(suite), _read(suite, "problems")
    counter = CountVectorizer(token_pattern=r"[\u3400-\u9fff]|\w+|[^\w\s]", max_features=1000).fit(population)
    scores = make_pipeline(Normalizer("l1"), StandardScaler(), Normalizer()).fit(
        counter.transform(population).toarray()
    )
    sides = ["\n".join(each["known"]) for each in problems], [each["questioned"] for each in problems]
    known, questioned = (scores.transform(counter.transform(side).toarray()) for side in sides)
    return (known * questioned).sum(1).tolist()


def bitig(suite: Path) -> list[float]:
    """Its General Impostors, with min-max similarity on 5,000 character n-grams."""
    from bitig.features.base import FeatureMatrix
    from bitig.forensic import GeneralImpostors

    population = _population(suite)
    tfidf = TfidfVectorizer(analyzer="char", ngram_range=(1, 4), lowercase=False, sublinear_tf=True, max_features=5000)
    names = tfidf.fit(population).get_feature_names_out().tolist()

    def features(texts: list[str]) -> Any:
        rows, numbers = tfidf.transform(texts).toarray(), list(map(str, range(len(texts))))
        return FeatureMatrix(X=rows, document_ids=numbers, feature_names=names, feature_type="char")

    method, others = GeneralImpostors(similarity="minmax", aggregate="nearest"), features(population)
    cases = ((features(each["known"]), features([each["questioned"]])) for each in _read(suite, "problems"))
    return [float(method.verify(known=one, questioned=other, impostors=others).values["score"]) for one, other in cases]


def svm(suite: Path) -> list[str]:
    """scikit-learn's linear SVM on tf-idf character 2- to 5-grams."""
    known = _read(suite, "known")
    tfidf = TfidfVectorizer(analyzer="char", ngram_range=(2, 5), lowercase=False, sublinear_tf=True, min_df=2)
    model = make_pipeline(tfidf, LinearSVC()).fit([each["text"] for each in known], [each["author"] for each in known])
    return model.predict([each["text"] for each in _read(suite, "questioned")]).tolist()


if __name__ == "__main__":
    print(json.dumps({"cosine-delta": cosine_delta, "bitig": bitig, "svm": svm}[sys.argv[2]](Path(sys.argv[1]))))
