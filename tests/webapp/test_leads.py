from tests import writers
from webapp.corpus import versions
from webapp.corpus.models import Author
from webapp.leads.models import Timeline


def test_a_timeline_follows_dated_messages_without_what_is_excluded(cast, casework, drop, store, work):
    rows = [(day, writers.text("Cy" if day < 16 else "Bo", day, 8)) for day in range(1, 24)]
    table = "author,date,text\n" + "".join(f'Cy,2026-03-{day:02},"{text}"\n' for day, text in reversed(rows))
    store(drop({"cy.csv": f"{table}Cy,,No date\n"}))
    author = Author.objects.get(name="Cy")
    document = author.document_set.get(extraction__text__contains=rows[2][1])
    versions.exclude(cast.owner, document, 1, rows[2][1], "Quoted", None, None)
    document.refresh_from_db()
    messages = dict(document.current.messages())
    assert (messages["2026-03-03"], messages["2026-03-04"]) == ("", rows[3][1])

    def follow(author, genre="essay"):
        sent = cast.teammate.browser.post(
            f"/authors/{author.pk}/timelines/new/", {"genre": genre, "method": "automatic"}
        )
        work()
        return cast.viewer.browser.get(sent.url).text if sent.status_code == 302 else sent.text

    page = follow(author, document.genre)
    found = Timeline.objects.get().result
    assert (found["messages"], found["undated"]) == (22, 1) and "rate of false alarms is unknown" in page
    assert "has a date" in follow(casework.ann) and "no documents of the genre verse" in follow(author, "verse")


def test_a_linking_of_documents_and_accounts_is_a_lead_in_the_report(cast, casework, work):
    url, browser = f"/cases/{casework.case.pk}/linkings/new/", cast.teammate.browser
    data = {"questioned": casework.questioned.pk, "method": "automatic"}
    assert "Choose 2 to 150" in browser.post(url, data).text
    sent = browser.post(url, data | {"accounts": [casework.ann.pk, casework.bo.pk]})
    work()
    page = cast.viewer.browser.get(sent.url)
    (group,) = page.context["groups"]
    assert {each["name"] for each in group["members"]} == {"None 0", "Ann"} and "A lead, and no evidence" in page.text
    assert "Linking 1: a lead" in cast.viewer.browser.get(f"/cases/{casework.case.pk}/report/").text
