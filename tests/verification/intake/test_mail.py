import base64

import compressed_rtf
import pytest

from tests.exhibits import mail, mailbox, one, outlook, read, refusal, text_of

OWN = "On Monday I told you twice.\nIts still not mended!"
THEIRS = "The plumber is booked."
HTML = "text/html; charset=utf-8"

BELOW = {
    "en": f"On Mon, 13 May 2024 at 10:02, Joss Pike <joss@example.org> wrote:\n> {THEIRS}",
    "wrapped": f"On Mon, May 13, 2024 at 10:02 AM Joss Pike <\njoss@example.org>\nwrote:\n\n> {THEIRS}",
    "es": f"El lun, 13 may 2024 a las 10:02, Joss Pike (<joss@example.org>)\nescribió:\n\n> {THEIRS}",
    "de": f"Am Mo., 13. Mai 2024 um 10:02 Uhr schrieb Joss Pike <\njoss@example.org>:\n\n> {THEIRS}",
    "de short": f"Am 13.05.24 um 10:02 schrieb Joss Pike:\n> {THEIRS}",
    "fr": f"Le lun. 13 mai 2024 à 10:02, Joss Pike <joss@example.org> a\nécrit\xa0:\n\n> {THEIRS}",
    "pt": f"Em seg., 13 de mai. de 2024 às 10:02, Joss Pike <joss@example.org>\nescreveu:\n\n> {THEIRS}",
    "pt-PT": f"Joss Pike <joss@example.org> escreveu no dia segunda, 13/05/2024\nà(s) 10:02:\n\n> {THEIRS}",
    "no table": f"2024. máj. 13., H 10:02 időpontban Joss Pike <joss@example.org>\nezt írta:\n\n> {THEIRS}",
    "bare": f"Joss Pike wrote:\n> {THEIRS}",
    "no arrows": f"On Monday, 13 May 2024 at 10:02:11 BST, Joss Pike <joss@example.org> wrote:\n\n{THEIRS}",
    "zoho": f"---- On Mon, 13 May 2024 10:02:11 +0100 Joss <joss@example.org> wrote ----\n\n{THEIRS}",
    "original": f"-----Original Message-----\nFrom: Joss\nSent: Monday\n\n{THEIRS}",
    "ursprünglich": f"-----Ursprüngliche Nachricht-----\nVon: Joss\n\n{THEIRS}",
    "outlook": f"{'_' * 32}\nFrom: Joss Pike\nSent: 13 May 2024 10:02\nTo: Ines\nSubject: Tap\n\n{THEIRS}",
    "outlook es": f"De: Joss Pike\nEnviado el: lunes, 13 de mayo de 2024 10:02\nPara: Ines\nAsunto: Tap\n\n{THEIRS}",
    "outlook de": f"Von: Joss Pike\nGesendet: Montag, 13. Mai 2024 10:02\nAn: Ines\nBetreff: Tap\n\n{THEIRS}",
    "outlook fr": f"De\xa0: Joss Pike\nEnvoyé\xa0: lundi 13 mai 2024 10:02\nÀ\xa0: Ines\nObjet\xa0: Tap\n\n{THEIRS}",
    "outlook pt": f"*De:* Joss Pike\n*Enviada em:* 13 de maio de 2024 10:02\n*Para:* Ines\n\n{THEIRS}",
    "forward": f"Begin forwarded message:\n\n> From: Joss\n> {THEIRS}",
    "transféré": f"-------- Message transféré --------\n{THEIRS}",
    "encaminhada": f"---------- Mensagem encaminhada ---------\n{THEIRS}",
    "signature": "-- \nInes Marlow\nWe never sleep, and we never stop.",
    "dashes": "--\nInes Marlow\nTel. 01632 960001",
    "card": "Ines Marlow\nHead of Lettings\nMarlow & Daughters Ltd\nT: 01632 960001",
    "title": "Ines Marlow\nSenior Associate",
    "typos": "Sent from my iPhone, please excuse typos",
    "one line card": "Ines Marlow | Head of Lettings | 01632 960001",
    "phone": "Sent from my iPhone",
    "phone de": "Von meinem Samsung Galaxy Smartphone gesendet.",
    "phone es": "Enviado desde mi iPhone",
    "phone pt": "Enviado do meu iPhone",
    "app": "Get Outlook for iOS<https://example.org/app>",
    "footer": "CONFIDENTIALITY: what stands here is privileged. If you are not the\nintended recipient, delete it.",
    "footer es": "Este mensaje es confidencial. Si usted no es el destinatario, elimínelo.",
    "footer de": "Diese E-Mail ist vertraulich. Wenn Sie nicht der richtige Adressat sind, löschen Sie sie.",
    "footer fr": "Ce message est confidentiel. Si vous l'avez reçu par erreur, merci de le détruire.",
    "footer pt": "Esta mensagem é confidencial. Se você a recebeu por engano, apague-a.",
    "banner": "Please consider the environment before printing this e-mail.",
}


@pytest.mark.parametrize("below", BELOW.values(), ids=BELOW)
def test_what_others_wrote_goes(below):
    assert text_of("a.eml", mail(f"{OWN}\n\n{below}")) == OWN


@pytest.mark.parametrize(
    "typed",
    [
        "Bring:\n- the key\n- the lease\n\nKind regards,\nInes Marlow\n\nP.S. and a torch",
        "On Friday at 3 you wrote:\nthat it was done. It wasnt.",
        "I counted them\n>40 in the shed alone\n\n>:(",
        "First this.\n--\nand another thing, which I nearly forgot to tell you about.",
        "This message is confidential so dont show Rolf.",
        "Ring me on\n01632 960001\nor dont bother",
        "Sent from my phone because the laptop has died again",
        "Get your phone back",
        "Thanks!\nSee https://example.org/x\nCall me 01632 960001",
        "Thanks,\nInes Marlow",
        "No, no. https://example.org/x",
        "From: the woman upstairs\nTo: whoever has my bin",
    ],
)
def test_what_was_typed_stays(typed):
    assert text_of("a.eml", mail(typed)) == typed


def test_answers_between_quotations_and_a_postscript_stay():
    body = (
        "On 13/05/2024 10:02, Joss wrote:\n> Did you \n> pay?\n\nYes, and it was \n >50 quid\n\n> When?\nMonday\n\n"
        "Cheers,\nInes\n-- \nInes Marlow\n\nPS keep the receipt"
    )
    text = text_of("a.eml", mail(body, kind="text/plain; format=flowed"))
    assert text == "Yes, and it was >50 quid\n\nMonday\n\nCheers,\nInes\n\nPS keep the receipt"


def test_the_sign_off_above_a_card_stays():
    body = "It is paid.\n\nMany thanks,\nInes\nInes Marlow\nHead of Lettings\nwww.example.org"
    assert text_of("a.eml", mail(body)) == "It is paid.\n\nMany thanks,\nInes"


@pytest.mark.parametrize(
    "page",
    [
        '<div>Yes<br>no</div><div class="gmail_signature">Motto</div>',
        '<div class="gmail_quote"><div class="gmail_attr">On Mon, 13 May 2024 at 10:02, Joss wrote:</div>'
        '<blockquote class="gmail_quote">A?</blockquote><div>Yes</div><blockquote>B?</blockquote><div>no</div></div>',
        '<p class=MsoNormal>Yes</p><p class=MsoNormal>no</p><hr><div id="divRplyFwdMsg"><b>From:</b> Joss<br>'
        "<b>Sent:</b> Monday<br><b>To:</b> Ines</div><div>Theirs</div>",
        '<div style="display:none">Preview</div>Yes<br>no<div class="yahoo_quoted">Theirs</div>',
    ],
)
def test_html(page):
    assert text_of("a.eml", mail(page, kind=HTML)).replace("\n\n", "\n") == "Yes\nno"


def test_only_the_body_of_a_message_is_read():
    body = (
        f"--x\nContent-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: base64\n\n"
        f"{base64.b64encode('It’s 5 €'.encode('cp1252')).decode()}\n"
        f"--x\nContent-Type: message/rfc822\n\n{mail(THEIRS)}\n"
        f"--x\nContent-Type: text/plain; name=a.txt\n\n{THEIRS}\n--x--"
    )
    whole = mail(body, "=?utf-8?q?Marlow=2C_In=C3=A9s?= <ines@example.org>", "multipart/mixed; boundary=x")
    (record,) = one("renamed.txt", whole).records
    assert (record.text, record.alias, record.date) == ("It’s 5 €", "Marlow, Inés", "2024-05-14T09:30:00+02:00")
    assert "cut short" in refusal("a.eml", whole[:-30]).cause


def test_a_mailbox():
    mails = [
        mail("One.\n\nFrom 9:30 on I was out.\n>From then on, nothing."),
        mail("Two.", "Marlow, Ines <ines.marlow@example.org>"),
        mail("I am away.", headers="Auto-Submitted: auto-replied\n"),
        mail("Your parcel.", "no-reply@example.org"),
        mail("?", kind="multipart/encrypted"),
        mail("Three.", "'Joss' via Tenants <list@example.org>", headers="Reply-To: joss@example.org\n"),
    ]
    found = read({"Inbox": mailbox(mails).replace("\n", "\r\n")})
    assert found.said == [
        ("ines.marlow@example.org", "One.\n\nFrom 9:30 on I was out.\nFrom then on, nothing."),
        ("ines.marlow@example.org", "Two."),
        ("joss@example.org", "Three."),
    ]
    assert str(*found.refusals).startswith("Inbox, message 5, line 33: the message is encrypted")


def test_boilerplate_is_found_by_its_repeating():
    motto = "Marlow and Daughters have been finding homes for the people of this valley since the great flood."
    banner = "Take care with this one, since it did not start its journey anywhere inside our building."
    own = [f"Point {word} is the one that matters.\nLet me know what you think.\n\nBest,\nInes" for word in "abc"]
    mails = [mail(f"{banner}\n\n{each}\n\nLettings and sales\n{motto}") for each in own]
    mails.append(mail(f"fine by me, go ahead and do it\n\n{motto}", "joss@example.org"))
    found = one("a.mbox", mailbox(mails))
    assert [text for _, text in found.said] == [*own, "fine by me, go ahead and do it"]
    assert {each.reason for each in found.records[0].exclusions} == {"Repeats across messages"}


def test_one_letter_to_many_people_is_not_boilerplate():
    letter = "I know what you did with the money, and by Friday so will everybody else in the village."
    sent = [f"Dear {name},\n\n{letter}" for name in ("Mr Pike", "Joss", "neighbour", "Joss")]
    assert [text for _, text in one("a.mbox", mailbox(map(mail, sent))).said] == sent


@pytest.mark.parametrize(
    "body",
    [
        {0x1000: f"It’s paid.\r\n\r\n{BELOW['outlook']}"},
        {0x1013: b"<p>It&rsquo;s paid.</p><blockquote>Is it?</blockquote>"},
        {0x1009: compressed_rtf.compress(rb"{\rtf1\ansi It\rquote s paid.\par}")},
    ],
    ids=["plain", "html", "rtf"],
)
def test_outlook(body):
    content = outlook({0x0C1A: "Ines Marlow", 0x0C1F: "/O=FIRM/CN=INES", 0x5D01: "Ines@example.org"} | body)
    found = one("a.msg", content)
    assert (found.said, found.dates) == ([("ines@example.org", "It’s paid.")], ["2024-05-14T12:00:00+00:00"])
    assert "damaged" in refusal("a.msg", content[:700]).cause


def test_a_mail_that_was_saved_as_text():
    found = one(
        "a.txt", f"From:\tInes <ines@example.org>\nSent:\t14 May 2024 09:30\nTo:\tJoss\n\n{OWN}\n\n{BELOW['outlook']}"
    )
    assert (found.said, found.dates) == ([("ines@example.org", OWN)], ["2024-05-14T09:30:00"])
    assert text_of("pasted.txt", f"{OWN}\n\n{BELOW['en']}") == text_of("b.txt", f"{OWN}\n\n{BELOW['outlook']}") == OWN
    assert text_of("a.txt", f"{OWN}\n\nSent from my iPhone", genre="e-mail") == OWN
