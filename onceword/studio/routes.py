"""What the page may ask for. An answer that has a `problem` is still a status 200."""

import re
from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, request, send_from_directory

from onceword.core.errors import InputError, OncewordError
from onceword.core.files import MOST_MEGABYTES, is_book_folder
from onceword.studio.editing import Editor
from onceword.studio.fields import catalog
from onceword.studio.guard import FOR_A_REPORT, Guard, for_the_player
from onceword.studio.lanes import Stopped
from onceword.studio.problems import problem_of
from onceword.studio.project import ART, BOOK, CONFIG, DOWNLOADS, UPLOADS, Changed, Files, Project
from onceword.studio.workshop import Workshop

MOST_UPLOADED = MOST_MEGABYTES << 20

Answer = dict[str, Any]

_routes = Blueprint("studio", __name__)
_MALFORMED = (LookupError, TypeError, AttributeError, AssertionError)
"""What an edit of another shape than the page's raises."""


def create_app(project: Project, workshop: Workshop, guard: Guard) -> Flask:
    app = Flask(__name__, static_folder="page")
    app.config.update(MAX_CONTENT_LENGTH=MOST_UPLOADED, PROJECT=project, WORKSHOP=workshop)
    app.json.default = str  # type: ignore[attr-defined]  # TOML has dates.
    app.before_request(guard.refusal)
    app.after_request(guard.finish)
    app.register_error_handler(Stopped, lambda _: {"stopped": True})
    app.register_error_handler(Changed, lambda _: state() | {"conflict": True})
    app.register_error_handler(OncewordError, lambda error: {"problem": problem_of(error)})
    app.register_blueprint(_routes)
    return app


def _project() -> Project:
    project: Project = current_app.config["PROJECT"]
    return project


def _workshop() -> Workshop:
    workshop: Workshop = current_app.config["WORKSHOP"]
    return workshop


def _body() -> dict[str, Any]:
    body = request.get_json()
    return body if isinstance(body, dict) else abort(400)


def _stamp() -> str:
    """It changes with anything that a preview shows."""
    return f"{_project().revision()}-{_project().of_the_book()}"


@_routes.get("/")
def page() -> Response:
    return current_app.send_static_file("index.html")


@_routes.get("/api/catalog")
def describe() -> Answer:
    for lane in _workshop().sketches, _workshop().tools:
        lane.warm()
    return catalog()


@_routes.get("/api/state")
def state() -> Answer:
    project, workshop = _project(), _workshop()
    answer: Answer = {"revision": project.revision(), "stamp": _stamp(), "values": {}}
    try:
        answer |= {"values": project.values(), "exists": project.file(CONFIG).exists()}
    except InputError as error:
        answer |= {"fault": problem_of(error), "exists": True}
    return answer | {
        "folder": str(project.path),
        "isBuilt": is_book_folder(project.path / BOOK),
        "canUndo": project.may_take_back(project.done),
        "canRedo": project.may_take_back(project.undone),
        "job": workshop.job,
        "progress": workshop.proofs.progress,
    }


@_routes.post("/api/edit")
def edit() -> Answer:
    project, body = _project(), _body()

    def edited() -> Files:
        editor = Editor(project)
        try:
            for each in body["edits"]:
                editor.apply(each)
        except _MALFORMED:
            abort(400)
        return editor.files()

    revision = project.change(str(body.get("revision")), edited)
    return state() | {"revision": revision}  # So the page notices any change that follows at once.


@_routes.post("/api/<any(undo, redo):way>")
def undo(way: str) -> Answer:
    _project().undo(str(_body().get("revision")), again=way == "redo")
    return state()


@_routes.post("/api/upload")
def upload() -> Answer:
    """A picture or a font stays in the project. The files of a `batch` are only to be read."""
    folder = f"{UPLOADS}/{_batch(request.args['batch'])}" if "batch" in request.args else ART
    return {"path": _project().add(folder, request.args["name"], request.get_data())}


@_routes.post("/api/read")
def read() -> Answer:
    body = _body()
    folder = f"{UPLOADS}/{_batch(body['batch'])}"
    return dict(_workshop().tools.call("words.uploaded", folder, body.get("options", {})))


@_routes.get("/api/seed")
def seed() -> Answer:
    return {"seed": _workshop().tools.call("context.seed")}


@_routes.get("/api/words")
def words() -> Answer:
    return dict(_workshop().tools.call("words.of_section", request.args.get("section", 0, int)))


@_routes.get("/api/thumbnails/<any(style, shape, picture, sample):kind>/<name>")
def thumbnail(kind: str, name: str) -> Response:
    if name not in (each["name"] for each in catalog()[f"{kind}s"]):
        abort(404)
    svg = _workshop().tools.call(f"thumbnails.{kind}", name)
    return Response(
        svg, mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=900"}
    )


@_routes.get("/api/sketch/<int:number>/<any(puzzle, solution):kind>")
def sketch(number: int, kind: str) -> Answer:
    stamp, workshop = _stamp(), _workshop()
    answer = workshop.sketches.call("sketches.page", stamp, number, kind, about=(stamp, number))
    workshop.proofs.warm()
    return dict(answer)


@_routes.get("/api/proof")
def proof() -> Answer:
    stamp = _stamp()
    return dict(_workshop().proofs.call("proofs.outline", stamp, about=stamp))


@_routes.get("/api/proof/<int:index>")
@_routes.get("/api/proof/cover")
def proof_page(index: int | None = None) -> Answer:
    stamp = _stamp()
    return dict(_workshop().proofs.call("proofs.page", stamp, index, about=stamp))


@_routes.get("/play/<int:number>")
def play(number: int) -> Response:
    stamp = _stamp()
    html = _workshop().proofs.call("proofs.player", stamp, number, about=stamp)
    return Response(html, headers={"Content-Security-Policy": for_the_player(html)})


@_routes.post("/api/build/<any(pdf, pptx, assets, html):format>")
def build(format: str) -> Answer:
    _workshop().start("products.book", format, kind=format, revision=_project().revision())
    return state()


@_routes.post("/api/keep")
def keep() -> Answer:
    _workshop().start("products.keep", kind="keep")
    return state()


@_routes.post("/api/another-grid/<int:number>")
def another_grid(number: int) -> Answer:
    _workshop().start("products.another_grid", number, kind="grid")
    return state()


@_routes.post("/api/<any(check, repair):task>")
def check(task: str) -> Answer:
    """With no batch, it is the project's own book that is checked."""
    body = _body()
    folder = f"{UPLOADS}/{_batch(body['batch'])}" if body.get("batch") else None
    given = body.get("names", []), body.get("options", {}), body.get("corrections", {})
    _workshop().start(f"checks.{task}", folder, *given, body.get("format"), kind=task)
    return state()


@_routes.post("/api/cancel/<any(job, preview):what>")
def cancel(what: str) -> Answer:
    workshop = _workshop()
    if what == "job":
        workshop.cancel_job()
    else:
        workshop.sketches.cancel()
        workshop.proofs.cancel()
    return state()


@_routes.get("/downloads/<name>")
def download(name: str) -> Response:
    return _offered(name, as_attachment=True)


@_routes.get("/report")
def report() -> Response:
    response = _offered("report.html", as_attachment=False)
    response.headers["Content-Security-Policy"] = FOR_A_REPORT
    return response


def _offered(name: str, *, as_attachment: bool) -> Response:
    _project().file(f"{DOWNLOADS}/{name}")  # It refuses a link that leads outside.
    return send_from_directory(_project().file(DOWNLOADS), name, as_attachment=as_attachment)


def _batch(name: object) -> str:
    return name if isinstance(name, str) and re.fullmatch("[0-9a-f-]{8,40}", name) else abort(400)
