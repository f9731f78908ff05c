"""The papers' ways of cleaning a text. They remove much of what tells writers apart, so no default uses them."""

import unicodedata

import regex

from verification.text.text import Text

# Arabic keyboards give other code points for letters that an Urdu reader takes for the same.
_URDU_LETTERS = str.maketrans("يىكهة٠١٢٣٤٥٦٧٨٩", "ییکہۃ۰۱۲۳۴۵۶۷۸۹")
_URDU_MARKS = regex.compile(r"[\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed]")
_TWEET_PARTS = regex.compile(r"https?://\S+|www\.\S+|@\w+|\b(?:rt|fav)\b|(?<!\w)[:;=8x]-?[()dp](?!\w)")
_SIGNS = regex.compile(r"(?:[^\p{L}\p{M}\p{N}\u200c]|[\ufe00-\ufe0f\u20e3])+")


def clean(text: Text, cleaning: str) -> Text:
    if cleaning == "none":
        return text
    string = text.string.lower()
    if cleaning == "urdu":
        string = _URDU_MARKS.sub("", unicodedata.normalize("NFKC", string).translate(_URDU_LETTERS))
    else:
        string = _TWEET_PARTS.sub(" ", string)
    return Text(_SIGNS.sub(" ", string))
