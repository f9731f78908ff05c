"""Saved web pages, and the HTML of mail."""

import re

from lxml import etree

from verification.errors import InputError
from verification.intake import quoting
from verification.intake.markup import Element, Role, flatten
from verification.intake.records import Draft, Reason, Record
from verification.intake.source import Found, Source

_LINES = "div|li|dt|dd|tr|td|th|table|ul|ol|dl|hr|address|center|caption|figcaption|form|nav|aside|header|footer"
_TAGS = (
    dict.fromkeys(_LINES.split("|"), Role(1))
    | dict.fromkeys(["p", "h1", "h2", "h3", "h4", "h5", "h6", "article", "section", "main", "figure"], Role(2))
    | dict.fromkeys(["head", "title", "script", "style", "noscript", "template", "svg", "xml"], Role(skipped=True))
    | dict.fromkeys(["iframe", "object", "video", "audio", "select", "button", "textarea"], Role(skipped=True))
    | {"br": Role(stands_for="\n"), "pre": Role(2, verbatim=True), "del": Role(reason=Reason.DELETED)}
    | {"blockquote": Role(2, reason=Reason.QUOTED)}
)
_INLINE = Role()
_HIDDEN = re.compile(r"(?i)display:\s*none|mso-list:\s*ignore")
_KEEPS_SPACES = re.compile(r"(?i)white-space:\s*(?:pre|break-spaces)")
# By class or id. Gmail's `gmail_quote` is not here: answers typed between quotations stand inside it.
_IN_MAIL = [
    (
        re.compile(
            r"(?i)gmail_signature|moz-signature|(?:^|[ _])signature(?: |$)|protonmail_signature|mobile-signature"
        ),
        Reason.SIGNATURE,
    ),
    (
        re.compile(r"(?i)yahoo_quoted|protonmail_quote|zmail_extra|OLK_SRC_BODY_SECTION|reference-message"),
        Reason.QUOTED,
    ),
    (re.compile(r"moz-forward-container"), Reason.FORWARDED),
]
_COMMENTS = re.compile(
    r"(?i)(?:^| )(?:comments?|comments?-(?:area|list|section|body)|commentlist|disqus_thread)(?: |$)"
)
_FURNITURE = re.compile(
    r"(?i)(?:^| )(?:(?:site|main|top|page|post|entry)[-_]?)?(?:nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?"
    r"|masthead|cookies?(?:-\w+)?|share|sharing|related(?:-posts)?|byline|meta|pagination|skip-link|ads?)(?: |$)"
)
_FURNITURE_ROLES = ("navigation", "banner", "contentinfo", "complementary", "search", "dialog")
# Pages that hold a conversation, whose senders cannot be told apart here.
_CHAT_PAGES = {"chatlog__": "Discord", "_a6-g": "Facebook or Instagram", "_3-96 _2pio": "Facebook or Instagram"}


def parse(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, no_network=True, huge_tree=True)
    root = etree.fromstring(b"<html>" + text.replace("\0", "").encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError("the HTML is damaged, or nested too deeply")
    return root


def role(element: Element) -> Role:
    found, style = _TAGS.get(element.tag, _INLINE), element.get("style")
    if element.get("hidden") is not None or (style and _HIDDEN.search(style)):
        return Role(skipped=True)
    return found._replace(verbatim=True) if style and _KEEPS_SPACES.search(style) else found


def _labels(element: Element) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}".strip()


def _in_mail(element: Element) -> Role:
    found = role(element)
    if labels := _labels(element):
        # Outlook makes a paragraph of every line.
        if "Mso" in labels:
            return found._replace(breaks=min(found.breaks, 1))
        for marks, reason in _IN_MAIL:
            if marks.search(labels):
                return found._replace(reason=reason)
    # Gmail indents the writer's own text so.
    if element.tag == "blockquote" and not labels and re.search(r"40px;\s?border:\s?none", element.get("style", "")):
        return Role(1)
    return found


def of_mail(text: str) -> Draft:
    return flatten(parse(text), _in_mail)


def _is_beside(article: Element) -> bool:
    """Readers' comments and the teasers of other posts are articles too."""
    holders = (each for each in (article, *article.iterancestors()) if each.tag not in ("html", "body"))
    return any(each.tag in ("nav", "aside", "footer") or _COMMENTS.search(_labels(each)) for each in holders)


def read(source: Source) -> Found:
    text = source.all_text()
    if 'class="message default' in text or 'class="message service' in text:
        from verification.intake.services import telegram

        yield from telegram.from_page(parse(text))
        return
    for mark, service in _CHAT_PAGES.items():
        if re.search(rf'class="[^"]{{0,80}}{mark}', text):
            raise InputError(f"this is a {service} export in HTML, which Penmark does not read. Export it as JSON")
    root = parse(text)
    # Where a page says which part is its content, the rest is the site's.
    content = [each for each in root.iter("article") if not _is_beside(each)] or [*root.iter("main")]
    inside = {each for part in content for each in part.iter()}
    around = {each for part in content for each in part.iterancestors()}

    def in_page(element: Element) -> Role:
        found, labels = role(element), _labels(element)
        if element in around or element.tag in ("html", "body"):
            return found
        if _COMMENTS.search(labels):
            return found._replace(reason=Reason.COMMENT)
        furniture = element.tag in ("nav", "aside", "footer") or element.get("role") in _FURNITURE_ROLES
        outside = element not in inside and (content or element.tag == "header")
        return found._replace(reason=Reason.NAVIGATION) if furniture or outside or _FURNITURE.search(labels) else found

    draft = flatten(root, in_page)
    yield Record(draft.whole, exclusions=quoting.in_prose(draft.whole, draft.exclusions, source.choices.genre))
