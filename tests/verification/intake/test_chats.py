import pytest

from tests.exhibits import as_json, one, picture, read, refusal, text_of
from tests.writers import zipped

STAMPS = [
    "5/14/24, 9:07\u202fPM - ",
    "14/05/2024, 21:07 - ",
    "14/05/24, 9:07 pm - ",
    "14/5/2024 9:07\xa0p.\xa0m. - ",
    "14.05.24, 21:07 - ",
    "14.05.24, 9:07 abends - ",
    "14/05/2024 à 21:07 - ",
    "2024-05-14, 21 h 07 - ",
    "14-05-2024 21:07 - ",
    "14.5.2024 klo 21.07 - ",
    "14/05/24 21.07 - ",
    "14. 5. 2024. 21:07 - ",
    "14.05.2024 г., 21:07 - ",
    "14/05/2024, 9:07 in the evening - ",
    "14/05/2024 9:07 da noite - ",
    "2024/5/14 晚上9:07 - ",
    "2024. 5. 14. 오후 9:07 - ",
    "14.05.2024 ÖS 9:07 - ",
    "\u200f١٤\u200f/٥\u200f/٢٠٢٤، ٩:٠٧ م - ",
    "[14/05/2024, 21:07:00] ",
    "[5/14/24, 9:07:00\u202fPM] ",
    "[2024/5/14 下午9:07:00] ",
    "[14/5/2567 BE, 21:07:00] ",
    "[21:07, 14/05/2024] ",
    "14/05/2024, 21:07:00: ",
]


@pytest.mark.parametrize("stamp", STAMPS)
def test_whatsapp_in_any_locale(stamp):
    found = one(
        "export.txt", f"\ufeff{stamp}Ines: at 4:30 - ok?\r\n\r\nnote: yes\r\n{stamp}\u202a+44\xa07700\u202c: k\r\n"
    )
    assert found.said == [("Ines", "at 4:30 - ok?\n\nnote: yes"), ("+44 7700", "k")]
    assert found.dates == ["2024-05-14T21:07:00"] * 2


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ('Ines changed the subject from "A" to "B: c"', None),
        ("Ines hat den Betreff zu „B: c“ geändert", None),
        ("Ines: <Mídia oculta>", None),
        ("Ines: <Без медиафайлов>", None),
        ("Ines: Ce message a été supprimé.", None),
        ("Ines: Mensagem apagada", None),
        ("Ines: null", None),
        ("Ines: Missed voice call", None),
        ("Ines: location: https://maps.google.com/?q=1,2", None),
        ("Ines: POLL:\nLunch?\nOPTION: Yes (1 vote)", None),
        ("Ines: Lease.pdf (arquivo anexado)\nLease.pdf", None),
        ("Ines: IMG-20240514-WA0001.jpg (fichier joint)\nregarde ça", "regarde ça"),
        ("Ines: <Médias omis>\nregarde ça", "regarde ça"),
        ("Ines: bom dia\namigo <Mensagem editada>", "bom dia\namigo"),
        ("Ines: he said\n[13/05, 10:02] Joss: not mine", "he said"),
        ("Ines: @\u2068Joss\u2069 <sigh> <insert excuse here>", "@Joss <sigh> <insert excuse here>"),
        ("Ines: this message was deleted by my cat", "this message was deleted by my cat"),
        ("Ines: see example.org (the new one)", "see example.org (the new one)"),
        ('Ines "Nessie" Marlow: I left', "I left"),
    ],
)
def test_what_android_adds(line, typed):
    found = one("WhatsApp Chat.txt", f"14/05/2024, 21:07 - {line}\n")
    assert [text for _, text in found.said] == [typed] * bool(typed)


@pytest.mark.parametrize(
    ("mark", "body", "typed"),
    [
        ("", "\u200eTämä viesti poistettiin.", None),
        ("\u200e", "\u200eimage absente", None),
        ("\u200e", "Lease.pdf • \u200e2 pages \u200e<attached: 00000002-Lease.pdf>", None),
        ("\u200e", "Lease.pdf \u200edocument omitted", None),
        ("\u200e", "olha isso \u200eimagem ocultada", "olha isso"),
        ("\u200e", "look \u200e<pièce jointe : 00000003-PHOTO.jpg>", "look"),
        ("", "fixed \u200e<Ce message a été modifié>", "fixed"),
    ],
)
def test_what_an_iphone_adds(mark, body, typed):
    found = one("_chat.txt", f"{mark}[14/05/2024, 21:07:00] ~\u202fInes: {body}\r\n")
    assert found.said == [("Ines", typed)] * bool(typed)


def test_an_ambiguous_order_is_asked():
    export = "03/04/2024, 10:00 - Ines: a\n03/05/2024, 10:00 - Joss: b\n"
    asked = refusal("a.txt", export)
    assert "3 April 2024 or 4 March 2024" in asked.cause and asked.needs["choice"] == "order"
    days = {order: one("a.txt", export, order=order).dates[0] for order in ("day-first", "month-first", "none")}
    assert days == {"day-first": "2024-04-03T10:00:00", "month-first": "2024-03-04T10:00:00", "none": None}
    in_sequence = "".join(f"{day}/2024, 10:00 - Ines: a\n" for day in ("12/01", "02/02", "11/02", "01/03"))
    assert one("a.txt", in_sequence).dates[0] == "2024-01-12T10:00:00"


@pytest.mark.parametrize(
    "prose",
    [
        "My notes\n\nIt began like this.\n14/05/2024, 21:07 - Noise: drilling\nAnd went on.",
        "14/05/2024, 21:07 - Noise: drilling\nThat was the first night.\nThere were others.",
        "MEMO\nFrom: Ines\nTo: Joss\nSubject: Bins\n\nThey go out on Monday.",
        "As the poet wrote:\n> a rose\nand so on.\n-- \nmore",
    ],
)
def test_prose_stays_prose(prose):
    assert one("a.txt", prose).said == [(None, prose)]


def test_a_chats_attachments_are_neither_texts_nor_errors():
    export = "14/05/2024, 21:07 - Ines: Lease.txt (file attached)\nread it\n"
    files = {"Lease.txt": "The tenant shall.", "IMG-20240514-WA0001.jpg": picture("JPEG"), "WhatsApp Chat.txt": export}
    assert one("a.zip", zipped(files)).said == [("Ines", "read it")]


def telegram(number, sender, text, name="Alex", **more):
    date = f"2024-05-14T10:0{number}:00"
    return {
        "id": number,
        "type": "message",
        "date": date,
        "from": name,
        "from_id": f"user{sender}",
        "text": text,
    } | more


def test_a_whole_telegram_account():
    quoting = [{"type": "blockquote", "text": "theirs"}, "\nmine ", {"type": "bold", "text": "too"}]
    group = [telegram(2, 1, quoting), telegram(3, 2, "another Alex"), telegram(4, 1, "x", forwarded_from=None)]
    chats = [
        {"type": "private_group", "id": 5, "messages": [*group, telegram(5, 3, "gone now", None)]},
        {"type": "bot_chat", "id": 9, "messages": [telegram(0, 9, "Beep", "Helper"), telegram(1, 1, "help")]},
    ]
    export = as_json({"about": "", "contacts": {"list": [{"first_name": "Alex"}]}, "chats": {"list": chats}})
    said = [
        ("Alex (user1)", "help"),
        ("Alex (user1)", "mine too"),
        ("Alex (user2)", "another Alex"),
        ("user3", "gone now"),
    ]
    assert one("result.json", export.encode("utf-16")).said == said
    assert (
        one("a.zip", zipped({"Export/result.json": export, "Export/chats/chat_1/photos/a.png": picture()})).said == said
    )
    assert "cut short" in refusal("result.json", export[:-40]).cause


def test_telegrams_pages():
    def message(head, body):
        date = '<div class="pull_right date details" title="03.05.2024 10:02:00 UTC+02:00"></div>'
        return f'<div class="message default clearfix" id="message1"><div class="body">{date}{head}{body}</div></div>'

    named, text = '<div class="from_name"> Ines </div>', '<div class="text"> one<br>two </div>'
    found = one(
        "messages.html",
        message(named, text) + message("", f'<div class="forwarded body">{text}</div>') + message("", text),
    )
    assert (found.said, found.dates[0]) == ([("Ines", "one\ntwo")] * 2, "2024-05-03T10:02:00+02:00")
    assert "as JSON" in refusal("a.html", '<div class="chatlog__message">hi</div>').cause


def test_slack():
    def message(user, text, **more):
        return {"type": "message", "user": user, "ts": "1715688000.1", "text": text} | more

    day = [
        message("U1", "joined", subtype="channel_join"),
        message("U1", "&gt; theirs\n<!here> <@U2> see <#C1|bins> &amp; <https://example.org|this> &amp;lt;"),
        message("U2", "beep"),
        message("U1", "also", subtype="thread_broadcast", user_profile={"real_name": "Ines Marlow"}),
    ]
    users = [
        {"id": "U1", "profile": {"real_name": "Ines Marlow", "display_name": "nessie"}},
        {"id": "U2", "name": "bot", "is_bot": True},
    ]
    files = {"x/users.json": as_json(users), "x/bins/2024-05-14.json": as_json(day), "x/bins/2024-05-15.json": "[]"}
    name = "Ines Marlow (nessie)"
    assert one("a.zip", zipped(files)).said == [(name, "@here @bot see #bins & this &lt;"), (name, "also")]
    assert {author for author, _ in one("2024-05-14.json", as_json(day)).said} == {"Ines Marlow", "U2"}


def test_discord():
    def message(kind, content, **author):
        author = {"id": "1", "name": "ines_m", "nickname": "Nessie", "isBot": False} | author
        return {"type": kind, "timestamp": "2024-05-14T10:00:00.12+00:00", "content": content, "author": author}

    messages = [
        message("Reply", "> theirs\nno <:wow:12>"),
        message("Call", "Started"),
        message("Default", "x", id="2", name="helper", isBot=True),
    ]
    assert one("a.json", as_json({"guild": {}, "messages": messages})).said == [("Nessie (ines_m)", "no :wow:")]
    table = "AuthorID,Author,Date,Content,Attachments,Reactions\n" + "".join(
        f'"1","ines_m","2024-05-14T10:00:00.1200000+00:00","{text}","",""\n' for text in ("Pinned a message.", "hi")
    )
    assert one("a.csv", table).said == [("ines_m", "hi")]
    package = {
        "Account/user.json": as_json({"id": "1", "relationships": [{"id": "2", "user": {}}], "username": "ines_m"}),
        "Messages/c1/channel.json": "{}",
        "Messages/c1/messages.json": as_json(
            [{"ID": 1, "Timestamp": "2024-05-14 10:00:00", "Contents": "new", "Attachments": ""}]
        ),
        "Messages/c2/messages.csv": "ID,Timestamp,Contents,Attachments\n2,2020-05-14 10:00:00+00:00,old,\n",
        "README.txt": "About your data",
    }
    assert one("package.zip", zipped(package)).said == [("ines_m", "old"), ("ines_m", "new")]


def test_facebook_and_instagram():
    def mangled(text):
        return text.encode().decode("latin-1")

    contents = [
        "Zoë sent an attachment.",
        "Liked a message",
        "Reacted 😂 to your message ",
        "Zoë a envoyé une pièce jointe.",
    ]
    contents += ["ça va (edited)", "Joss left the group.", "I sent an attachment."]
    messages = [
        {"sender_name": mangled("Zoë Roux"), "timestamp_ms": 1715688000000 - n * 1000, "content": mangled(each)}
        for n, each in enumerate(contents)
    ]
    download = {
        "your_facebook_activity/messages/inbox/joss_1/message_1.json": as_json({"messages": messages}),
        "your_facebook_activity/messages/inbox/joss_1/photos/1.png": picture(),
        "your_facebook_activity/posts/your_posts_1.json": as_json(
            [{"timestamp": 1715689000, "data": [{"post": mangled("été")}]}]
        ),
        "personal_information/profile_information/profile_information.json": as_json(
            {"profile_v2": {"name": {"full_name": mangled("Zoë Roux")}}}
        ),
    }
    typed = ["I sent an attachment.", "Joss left the group.", "ça va", "été"]
    assert one("facebook.zip", zipped(download)).said == [("Zoë Roux", each) for each in typed]
    encrypted = {"messages": [{"senderName": "Zoë", "timestamp": 1715688000000, "text": "Ã© is é", "type": "text"}]}
    assert one("Joss_1.json", as_json(encrypted)).said == [("Zoë", "Ã© is é")]


def test_an_x_archive():
    def part(name, items):
        return f"window.YTD.{name}.part0 = {as_json(items)};"

    def post(minute, text, **more):
        return {
            "tweet": {"id_str": str(minute), "created_at": f"Tue May 14 10:0{minute}:00 +0000 2024", "full_text": text}
            | more
        }

    link = {"urls": [{"url": "https://t.co/a", "expanded_url": "https://example.org/x"}]}
    posts = [
        post(5, "RT @joss: theirs"),
        post(4, "so true RT @joss: theirs"),
        post(3, "tpyo", edit_info={"initial": {"editTweetIds": ["3", "4"]}}),
        post(2, "a long one… https://t.co/c"),
        post(1, "a &amp; b https://t.co/a https://t.co/photo", entities=link),
    ]
    direct = [
        {"messageCreate": {"senderId": each, "text": "psst", "createdAt": "2024-05-15T10:00:00.000Z"}} for each in "78"
    ]
    archive = {
        "Your archive.html": "<html>Open me</html>",
        "data/account.js": part("account", [{"account": {"username": "ines_m", "accountId": "7"}}]),
        "data/tweets.js": part("tweets", posts),
        "data/note-tweet.js": part(
            "note_tweet",
            [{"noteTweet": {"createdAt": "2024-05-14T10:02:00.000Z", "core": {"text": "a long one, whole"}}}],
        ),
        "data/direct-messages.js": part("direct_messages", [{"dmConversation": {"messages": direct}}]),
        "data/like.js": part("like", [{"like": {"fullText": "theirs"}}]),
        "assets/js/main.js": "run();",
    }
    own = [("ines_m", each) for each in ("a & b https://example.org/x", "a long one, whole", "so true", "psst")]
    assert one("x.zip", zipped(archive)).said == [*own, ("8", "psst")]
    assert "nothing that its owner wrote" in refusal("like.js", archive["data/like.js"]).cause


def test_sms():
    def mms(box, sender, text):
        parts = f'<part ct="application/smil" text="&lt;smil/&gt;"/><part ct="text/plain" text="{text}"/>'
        return (
            f'<mms date="1715688009000" msg_box="{box}" address="900001~900002" contact_name="Joss, Rolf">'
            f'<parts>{parts}</parts><addrs><addr address="{sender}" type="137"/></addrs></mms>'
        )

    backup = (
        '<?xml version="1.0"?><smses>'
        '<sms address="07700 900001" date="1715688000000" type="1" contact_name="Joss" body="hi &#55357;&#56832;&#0;"/>'
        '<sms address="07700 900001" date="1715688001000" type="2" contact_name="Joss" body="mine"/>'
        '<sms address="07700 900001" date="1715688002000" type="1" contact_name="Joss" body="Loved “mine”"/>'
        '<sms address="+447700900003" date="1715688003000" type="1" contact_name="(Unknown)" body="who"/>'
        f"{mms(1, '+447700900001', 'to all')}{mms(2, 'insert-address-token', 'mine too')}</smses>"
    )
    said = [("Joss", "hi 😀"), (None, "mine"), ("+447700900003", "who"), ("Joss", "to all"), (None, "mine too")]
    assert one("sms.xml", backup).said == said
    assert (
        len({each.sender for each in read({"a.xml": backup, "b.xml": backup}).entries if not each.record.author}) == 2
    )
    assert text_of("a.xml", f'<smses><sms type="2" body="{"&#55357;&#56832;" * 9000}"/></smses>') == "😀" * 9000
    assert "cut short" in refusal("sms.xml", backup[:-30]).cause
