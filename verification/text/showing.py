"""Users' names, where a line break or a direction override in one would change what stands around it."""

import regex

# Controls, line separators, and the characters that set a direction until further notice.
_STEERING = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]")


def code_point(character: str) -> str:
    return f"[U+{ord(character):04X}]"


def one_line(text: str) -> str:
    return _STEERING.sub(lambda found: code_point(found[0]), text)


def apart(text: str, isolated: bool = True) -> str:
    """To stand in a sentence of ours. Right-to-left writing is isolated, or it would take the figures beside it."""
    line = one_line(" ".join(text.split()))
    return f"\u2068{line}\u2069" if isolated and regex.search(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]", line) else line


def file_name(name: str) -> str:
    """That any system can save, in 200 bytes at most. The end is kept, since it has the suffix."""
    plain = regex.sub(r'[\\/:*?"<>|]', "_", _STEERING.sub("_", name))
    return plain.encode()[-200:].decode(errors="ignore").strip(" .") or "_"
