from django.urls import include, path

from webapp.audit import views as audit
from webapp.cases import comparison_views as comparisons
from webapp.cases import history
from webapp.cases import views as cases
from webapp.corpus import document_views as documents
from webapp.corpus import population_views as populations
from webapp.corpus import views as corpus
from webapp.erasure import views as erasure
from webapp.exports import views as exports
from webapp.jobs import views as jobs
from webapp.jobs.sockets import JobSocket
from webapp.lab import views as lab
from webapp.leads import views as leads
from webapp.teams import views as teams
from webapp.uploads import views as uploads

handler400 = "webapp.pages.bad_request"

# The team stands in the address, and not only in the session, so that two tabs never mix two teams' work.
TEAM = "teams/<uuid:team_id>/"

urlpatterns = [
    path("", teams.start, name="start"),
    path("healthz", jobs.health, name="health"),
    path("", include("webapp.teams.signing_in")),
    path("api/", include("webapp.api.urls")),
    path("join/<str:token>/", teams.join, name="join"),
    path("teams/new/", teams.new_team, name="new-team"),
    path("demo/", cases.load_demo, name="demo"),
    path(TEAM, cases.home, name="home"),
    path(f"{TEAM}members/", teams.members, name="members"),
    path(f"{TEAM}invitations/", teams.invite, name="invite"),
    path("invitations/<uuid:invitation_id>/withdraw/", teams.withdraw, name="withdraw-invitation"),
    path("members/<uuid:membership_id>/", teams.change_member, name="change-member"),
    path(f"{TEAM}tokens/", teams.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", teams.revoke, name="revoke-token"),
    path(f"{TEAM}log/", audit.log, name="log"),
    path(f"{TEAM}uploads/", uploads.uploads, name="uploads"),
    path("uploads/<uuid:upload_id>/", uploads.upload, name="upload"),
    path("uploads/<uuid:upload_id>/question/", uploads.question, name="upload-question"),
    path("uploads/<uuid:upload_id>/original/", uploads.original, name="upload-original"),
    path("uploads/<uuid:upload_id>/read/", uploads.read_again, name="read-again"),
    path("uploads/<uuid:upload_id>/discard/", uploads.discard, name="discard-upload"),
    path(f"{TEAM}authors/", corpus.authors, name="authors"),
    path(f"{TEAM}authors/new/", corpus.enrol, name="enrol"),
    path("authors/<uuid:author_id>/", corpus.author, name="author"),
    path("authors/<uuid:author_id>/edit/", corpus.edit_author, name="edit-author"),
    path("authors/<uuid:author_id>/remove/", erasure.remove_author, name="remove-author"),
    path("authors/<uuid:author_id>/erase/", erasure.erase_author, name="erase-author"),
    path("authors/<uuid:author_id>/timelines/new/", leads.new_timeline, name="new-timeline"),
    path("timelines/<uuid:timeline_id>/", leads.timeline, name="timeline"),
    path("documents/<uuid:document_id>/remove/", erasure.remove_document, name="remove-document"),
    path("authors/<uuid:author_id>/documents/", corpus.add_known, name="add-known"),
    path("documents/<uuid:document_id>/", documents.document, name="document"),
    path("documents/<uuid:document_id>/edit/", documents.edit_document, name="edit-document"),
    path("documents/<uuid:document_id>/original/", documents.original, name="original"),
    path("documents/<uuid:document_id>/exclude/", documents.exclude, name="exclude"),
    path("documents/<uuid:document_id>/restore/", documents.restore, name="restore"),
    path("exhibits/<uuid:exhibit_id>/download/", documents.download, name="download-exhibit"),
    path(f"{TEAM}populations/", populations.populations, name="populations"),
    path(f"{TEAM}populations/new/", populations.new_population, name="new-population"),
    path("populations/<uuid:population_id>/", populations.population, name="population"),
    path("populations/<uuid:population_id>/revise/", populations.revise, name="revise-population"),
    path(f"{TEAM}cases/", cases.cases, name="cases"),
    path(f"{TEAM}cases/new/", cases.new_case, name="new-case"),
    path("cases/<uuid:case_id>/", cases.case, name="case"),
    path("cases/<uuid:case_id>/edit/", cases.edit_case, name="edit-case"),
    path("cases/<uuid:case_id>/documents/", cases.add_questioned, name="add-questioned"),
    path("cases/<uuid:case_id>/compare/", comparisons.compare, name="compare"),
    path("cases/<uuid:case_id>/status/", cases.set_status, name="case-status"),
    path("cases/<uuid:case_id>/erase/", erasure.erase_case, name="erase-case"),
    path("cases/<uuid:case_id>/linkings/new/", leads.new_linking, name="new-linking"),
    path("linkings/<uuid:linking_id>/", leads.linking, name="linking"),
    path("cases/<uuid:case_id>/report/", exports.report, name="report"),
    path("cases/<uuid:case_id>/bundle/", exports.bundle, name="bundle"),
    path("exports/<uuid:export_id>/download/", exports.download, name="download-export"),
    path("comparisons/<uuid:comparison_id>/", comparisons.comparison, name="comparison"),
    path("comparisons/<uuid:comparison_id>/again/", comparisons.run_again, name="run-again"),
    path(f"{TEAM}history/", history.history, name="history"),
    path(f"{TEAM}history/side-by-side/", history.side_by_side, name="side-by-side"),
    path(f"{TEAM}lab/", lab.lab, name="lab"),
    path(f"{TEAM}lab/new/", lab.new_run, name="new-run"),
    path(f"{TEAM}lab/search/", lab.new_search, name="new-search"),
    path(f"{TEAM}lab/estimate/", lab.estimate, name="estimate"),
    path(f"{TEAM}lab/overlay/", lab.overlay, name="overlay"),
    path(f"{TEAM}lab/leaderboard/", lab.leaderboard, name="leaderboard"),
    path(f"{TEAM}lab/upload/", lab.upload_model, name="upload-model"),
    path("models/<uuid:model_id>/download/", lab.download_model, name="download-model"),
    path("searches/<uuid:search_id>/", lab.search, name="search"),
    path("searches/<uuid:search_id>/cancel/", lab.cancel_search, name="cancel-search"),
    path("searches/<uuid:search_id>/keep/", lab.keep_best, name="keep-best"),
    path("runs/<uuid:run_id>/", lab.run, name="run"),
    path("jobs/<uuid:job_id>/cancel/", jobs.cancel, name="cancel-job"),
]

socket_urlpatterns = [
    path("sockets/jobs/<uuid:job_id>/", JobSocket.as_asgi()),
]
