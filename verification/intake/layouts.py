"""What the paths of many files say: which are litter, which make up a service's export, and whose each folder is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from pkgutil import resolve_name
from typing import Any, NamedTuple

from verification.errors import InputError
from verification.intake import archives
from verification.intake.source import Account, File, Source

_LITTER = re.compile(
    r"(?i)(?:^|/)(?:__macosx|\.ds_store|\.git|\.svn|\.trashes|\.spotlight-v100|\.fseventsd|\$recycle\.bin|thumbs\.db"
    r"|ehthumbs\.db|desktop\.ini|\.directory|\.localized|icon\r|(?:\._|~\$|\.~lock\.)[^/]*)(?:/|$)"
)
# Someone may have put these beside an export, so they are never passed over as its parts,
_DOCUMENTS = re.compile(r"(?i)\.(?:txt|md|docx|odt|rtf|pdf|eml|mbox|msg|xlsx|zip)$")
# unless they are where the export keeps what was sent.
_SENT_ALONG = re.compile(r"(?i)(?:^|/)(?:files|attachments|__uploads|\w+_media|assets)/|(?:readme|no-data)\.txt$")
# A browser saves a page's pictures and scripts in a folder beside it.
_PAGE_PARTS = re.compile(r"(.+?)[_-](?:files|Dateien|fichiers|archivos|arquivos)/")
_WHATSAPP_MEDIA = re.compile(r"(?:^|/)(?:\d{8}-(?:PHOTO|VIDEO|AUDIO|STICKER|GIF)-|[A-Z]{3}-\d{8}-WA\d)[^/]*$")


class _Export(NamedTuple):
    # A path that only this service's exports have. Its first group is the export's folder.
    mark: str
    # The files in that folder that hold messages.
    wanted: str
    # Its other files, which are passed over. Whatever else lies there is read as usual.
    rest: str
    # The module of `services` that reads the account's own files.
    service: str | None = None


_IN_ANY_FOLDER = r"(?i)[^/]+/.*(?<!\.csv)(?<!\.xml)|readme\.txt|(?:index|start_here)\.html"
_MEDIA_FOLDERS = r"(?:photos|videos|audio|gifs|images|stickers|chats|lists|css|js|profile_\w+|\w*files|\w+_messages)/.*"
_EXPORTS = [
    _Export(
        r"(.*/|)(?:channels|users|dms)\.json",
        r"[^/]+/\d{4}-\d\d-\d\d\.json",
        r"\w+\.json|(?:.*/)?(?:__uploads|attachments)/.*|[^/]+/canvas\w*\.json",
        "slack",
    ),
    _Export(
        r"(.*?/|)??(?:data/)?(?:tweets?|direct-messages)\.js",
        r"(?:data/)?(?:(?:deleted-|community-|note-)?tweets?|direct-messages?(?:-group)?)(?:-part\d+)?\.js",
        r"(?:data|assets|\w+_media)/.*|Your archive\.html|README\.txt|(?:account|manifest|like|profile)[\w-]*\.js",
        "x",
    ),
    _Export(r"(.*/|)[^/]+/c?\d+/channel\.json", r"[^/]+/c?\d+/messages\.(?:json|csv)", _IN_ANY_FOLDER, "discord"),
    _Export(
        r"(.*?/|)??(?:your_\w+_activity/.*\.json|messages/\w+/[^/]+/message_\d+\.json)",
        r"(?:.*/)?(?:message_\d+|your_posts\w*|posts_\d+|(?:post_|reels_)?comments(?:_\d+)?)\.json",
        _IN_ANY_FOLDER,
        "meta",
    ),
    # One conversation out of such a download, and Telegram.
    _Export(r"(.*/|)message_\d+\.json", r"message_\d+\.json", _MEDIA_FOLDERS),
    _Export(
        r"(.*/|)(?:result\.json|export_results\.html|messages\.html)",
        r"result\.json|(?:chats/\w+/)?messages\d*\.html",
        rf"{_MEDIA_FOLDERS}|export_results\.html",
    ),
]
# Quickly, the files that may be some export's mark.
_MARKS = re.compile(r"(?:channels?|users|dms|results?|messages?(?:_\d+)?|tweets?)\.(?:json|js|html)$|_activity/")


class Planned(NamedTuple):
    file: File
    account: Account | None
    # The name of the writer's folder.
    folder: str | None
    # The folder of the export that it is part of.
    export: str | None


def plan(files: list[File]) -> tuple[list[Planned], int]:
    """The files to read, chats first since they name their attachments, and how many others were passed over."""
    files = [file for file in files if not _LITTER.search(file.path)]
    exports = _exports(files)
    pages = {file.path.rpartition(".")[0] for file in files if file.path.endswith((".html", ".htm"))}
    chats = {file.path.rpartition("/")[0] for file in files if _may_be_chat(file)}
    kept: list[tuple[File, str | None]] = []
    for file in files:
        around = reversed(_folders(file.path)) if exports else ()
        root = next((each for each in around if each in exports and _is_part(exports[each][0], file, each)), None)
        of_page = pages and (part := _PAGE_PARTS.match(file.path)) and part[1] in pages
        of_chat = file.path.rpartition("/")[0] in chats and _WHATSAPP_MEDIA.search(file.path)
        if not (of_page or of_chat) if root is None else re.fullmatch(exports[root][0].wanted, file.path[len(root) :]):
            kept.append((file, root))
    # An export counts as one file in its folder: its own folders are channels, and not writers.
    folders = _writers([file.path if root is None else f"{root}export" for file, root in kept])
    planned = [
        Planned(file, None if root is None else exports[root][1], folder, root)
        for (file, root), folder in zip(kept, folders, strict=True)
    ]
    return sorted(planned, key=lambda each: not _may_be_chat(each.file)), len(files) - len(kept)


def _may_be_chat(file: File) -> bool:
    return bool(re.search(r"(?i)(?:whatsapp|chat)[^/]*\.txt$", file.path[-200:]))


def _folders(path: str) -> list[str]:
    """From the outermost in, each with its closing stroke."""
    return ["", *(path[: stroke.end()] for stroke in re.finditer("/", path))]


def _exports(files: list[File]) -> dict[str, tuple[_Export, Account]]:
    candidates = [file for file in files if _MARKS.search(file.path)]
    by_folder: dict[str, list[File]] = {}
    for file in files if candidates else ():
        for folder in _folders(file.path):
            by_folder.setdefault(folder, []).append(file)
    found: dict[str, tuple[_Export, Account]] = {}
    for export in _EXPORTS:
        marked = {each[1] or "": file for file in candidates if (each := re.fullmatch(export.mark, file.path))}
        for root, mark in marked.items():
            inside = {file.path[len(root) :]: file for file in by_folder[root]}
            claimed = any(
                folder in found and re.fullmatch(found[folder][0].wanted, mark.path[len(folder) :])
                for folder in _folders(root)
            )
            # One loose file is no export, and its folder may well be its writer's.
            whole = all(any(re.fullmatch(each, path) for path in inside) for each in (export.wanted, export.rest))
            if whole and not claimed and root not in found:
                found[root] = export, _account(export, inside)
    return found


def _is_part(export: _Export, file: File, root: str) -> bool:
    inside = file.path[len(root) :]
    other = re.fullmatch(export.rest, inside) and (not _DOCUMENTS.search(inside) or _SENT_ALONG.search(inside))
    return bool(other or re.fullmatch(export.wanted, inside))


def _account(export: _Export, inside: dict[str, File]) -> Account:
    from verification.intake import objects

    def fields_in(name: str) -> Iterator[Any]:
        for file in (file for path, file in inside.items() if re.fullmatch(name, path, re.IGNORECASE)):
            # The messages can be read without the names.
            with suppress(InputError, OSError, *archives.DAMAGE):
                yield from (item.fields for item in objects.items(Source(file)))

    return (
        resolve_name(f"verification.intake.services.{export.service}:account")(fields_in)
        if export.service
        else Account()
    )


def _writers(paths: list[str]) -> list[str | None]:
    """The writer's folder for each path: the outermost one, once those that only wrap the rest are skipped."""
    folders = [PurePosixPath(path).parts[:-1] for path in paths]
    while len({parts[:1] for parts in folders}) == 1:
        inner = {parts[1] for parts in folders if len(parts) > 1}
        if len(inner) < 2 and not all(len(parts) > 1 for parts in folders):
            break
        folders = [parts[1:] for parts in folders]
    return [parts[0] if parts else None for parts in folders]
