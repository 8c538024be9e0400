"""Nobody else gets in, and nothing outside the project is served or written."""

import json
import socket
from urllib.parse import quote

import psutil
import pytest

from onceword.core.files import MOST_MEGABYTES
from onceword.studio.guard import Guard
from onceword.studio.project import Project
from onceword.studio.routes import create_app

SECRET = "zyzzyva"


@pytest.fixture
def outside(studio):
    """A file beside the project's folder."""
    (file := studio.folder.parent / "outside.txt").write_text(f"{SECRET}\nquokka\n")
    return file


def test_it_listens_on_the_loopback_alone(studio):
    listening = psutil.Process(studio.process.pid).net_connections()
    assert {each.laddr.ip for each in listening if each.status == "LISTEN"} == {"127.0.0.1"}
    assert studio.address.startswith(f"http://127.0.0.1:{studio.port}/?token=")


def test_every_address_needs_the_token(studio):
    rules = create_app(None, None, Guard(1)).url_map.iter_rules()
    for rule in [*rules, None]:
        path = quote(rule.rule) if rule else "/nowhere"
        body = {} if rule and "POST" in rule.methods else None
        for headers in ({}, {"Cookie": f"{studio.cookie}x"}):
            assert studio.request(f"{path}?token={quote('é')}", headers, body).status == 403
    assert studio.request("/").status == studio.request(f"/?token={studio.token}", {}).status == 200


def test_the_cookie_which_other_ports_get_too_opens_nothing_of_the_project(studio):
    assert studio.token not in studio.cookie
    for path in "/api/state", "/api/words", "/play/1", "/report", "/downloads/book.pdf":
        assert studio.request(path, {"Cookie": studio.cookie}).status == 403
    assert studio.request("/", {"Cookie": studio.cookie}).status == 200


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_host_or_page_is_refused(studio, header):
    body = {"revision": studio.call("state")["revision"], "edits": [{"options": {"title": "A"}}]}
    assert studio.request("/api/edit", studio.headers | header, body).status == 403
    assert not (studio.folder / "book.toml").exists()


def test_the_cookie_and_the_policy_are_strict(studio):
    response = studio.request(f"/?token={studio.token}", {})
    assert {"HttpOnly", "SameSite=Strict"} <= set(response.getheader("Set-Cookie").split("; "))
    policy = response.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_the_address_for_the_browser_serves_once():
    guard = Guard(1)
    app, address = create_app(None, None, guard), guard.address_for_one_use()
    assert guard.address != address
    assert [app.test_client().get(address).status_code for _ in range(2)] == [302, 403]


def test_the_browser_cannot_name_a_file_outside(studio, outside):
    (studio.folder / "link.txt").symlink_to(outside)
    for path in ("../outside.txt", str(outside), "link.txt"):
        for options in (
            {"words": path},
            {"pool": path},
            {"blocklist": [path]},
            {"font": path},
            {"pages": [{"file": path}]},
        ):
            assert "outside the project" in studio.edit(**options)["problem"]["message"], options
    assert "problem" in studio.edit(words="-")
    for name in ("config", "scheduler", "words_file"):
        assert "cannot be set" in studio.edit(**{name: "book.toml"})["problem"]["message"]
    assert not (studio.folder / "book.toml").exists()


@pytest.mark.parametrize(
    ("config", "name", "text"),
    [
        ('words = "../outside.txt"', "", ""),
        ('words = "lists"', "", ""),
        ('words = "a.csv"', "a.csv", "Word,Shape\ncat,../outside.txt"),
        ('words = ["cat"]\nstyle = "s.toml"', "s.toml", '[grid]\nfont = "../outside.txt"'),
    ],
)
def test_nor_is_one_read_that_the_projects_files_name(studio, outside, config, name, text):
    (studio.folder / "lists").mkdir()
    (studio.folder / "lists/link.txt").symlink_to(outside)
    studio.write(text, name or "unused")
    studio.write(config)
    answers = [studio.call(path) for path in ("words", "sketch/1/puzzle")]
    assert "outside the project" in answers[-1]["problem"]["message"]
    assert SECRET not in json.dumps(answers)


def test_nor_one_that_is_to_be_checked(studio, outside):
    studio.call("upload?batch=0123456789&name=grid.txt", b"ABC\nDEF")
    for names, options in ([str(outside)], {}), (["grid.txt"], {"words_file": str(outside)}):
        job = studio.job("check", batch="0123456789", names=names, options=options)
        assert "outside the project" in job["problem"]["message"]


def test_no_download_or_page_leads_outside(studio, outside):
    (downloads := studio.folder / ".studio/downloads").mkdir(parents=True)
    (downloads / "link.txt").symlink_to(outside)
    (downloads / "report.html").symlink_to(outside)
    for path in (
        "downloads/link.txt",
        "report",
        "downloads/..%2f..%2f..%2foutside.txt",
        "page/../guard.py",
    ):
        data = studio.request(f"/{path}").data
        assert SECRET.encode() not in data and b"class Guard" not in data


@pytest.mark.parametrize("name", ["../a.png", "a/b.png", "..\\a.png", ".hidden", "", "a" * 300])
def test_an_uploads_name_is_only_a_name(studio, name):
    assert "problem" in studio.call(f"upload?name={quote(name)}", b"x")
    assert studio.request("/api/upload?batch=..&name=a.txt", body=b"x").status == 400
    assert not list(studio.folder.iterdir())


@pytest.mark.parametrize("link", ["files", "book", "book.toml"])
def test_nothing_is_written_through_a_link(studio, tmp_path, link):
    (studio.folder / link).symlink_to(tmp_path / "config.toml" if "." in link else tmp_path)
    studio.edit(words=["cat"])
    studio.call("upload?name=a.png", b"x")
    studio.job("build/html")
    assert not list(tmp_path.iterdir())


def test_a_start_clears_its_scratch_files_but_none_behind_a_link(tmp_path):
    for name in "art/mine.png", ".studio/grids/old.json":
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    (tmp_path / ".studio/uploads").symlink_to(tmp_path / "art")
    Project(tmp_path)
    assert (tmp_path / "art/mine.png").exists() and not (tmp_path / ".studio/grids").exists()


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(studio):
    with socket.create_connection(("127.0.0.1", studio.port)) as connection:
        head = f"Host: 127.0.0.1:{studio.port}\r\nCookie: {studio.cookie}\r\n"
        head += f"Onceword-Token: {studio.token}\r\n"
        length = f"Content-Length: {(MOST_MEGABYTES << 20) + 1}\r\n"
        connection.sendall(f"POST /api/upload?name=a HTTP/1.1\r\n{head}{length}\r\n".encode())
        assert b" 413 " in connection.recv(100)


def test_a_port_in_use_is_a_clear_error(studio, cli):
    result = cli("studio", "--port", studio.port, "--no-browser")
    assert result.exit_code == 2 and "--port 0 takes a free one" in result.stderr
