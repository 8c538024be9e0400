"""Who may use the studio, and what its pages may do."""

import re
import secrets
from base64 import b64encode
from hashlib import sha256

from flask import g, redirect, request
from werkzeug import Response

HOST = "127.0.0.1"

_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
_POLICY = (
    f"{_NOTHING}; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self'; frame-src 'self'; require-trusted-types-for 'script'"
)
FOR_A_REPORT = f"{_NOTHING}; style-src 'unsafe-inline'; img-src data:; sandbox"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_IMPERSONAL = ("static", "studio.page", "studio.describe", "studio.thumbnail")
"""What is the same in every project."""
_REFUSAL = "Open the address that `onceword studio` printed when it started.\n"


class Guard:
    """Admits a request that has the token and is from our page.

    A browser sends a cookie to every port, and another user may listen on one. So the cookie is
    not the token, and by itself opens nothing of the project.
    """

    def __init__(self, port: int) -> None:
        self._host = HOST if port == 80 else f"{HOST}:{port}"
        self._cookie = f"onceword-{port}"
        self._token, self._crumb = secrets.token_urlsafe(32), secrets.token_urlsafe(32)
        self._passes: set[str] = set()
        self.address = f"http://{HOST}:{port}/?token={self._token}"

    def address_for_one_use(self) -> str:
        """Other users of the computer can read the command line that starts a browser."""
        self._passes.add(key := secrets.token_urlsafe(32))
        return f"http://{self._host}/?token={key}"

    def refusal(self) -> Response | None:
        headers = request.headers
        is_ours = headers.get("Host") == self._host
        is_ours &= headers.get("Origin") in (None, f"http://{self._host}")
        key = request.args.get("token", "")
        if is_ours and self._is_a_pass(key):
            return redirect(self.address)
        g.has_token = is_ours and _are_equal(key, self._token)
        is_our_page = headers.get("Sec-Fetch-Site") in (None, "same-origin", "none")
        has_cookie = is_our_page and _are_equal(request.cookies.get(self._cookie, ""), self._crumb)
        is_allowed = request.endpoint in _IMPERSONAL or _are_equal(
            headers.get("Onceword-Token", ""), self._token
        )
        if g.has_token or (is_ours and has_cookie and is_allowed):
            return None
        return Response(_REFUSAL, 403, mimetype="text/plain")

    def finish(self, response: Response) -> Response:
        if g.get("has_token"):
            response.set_cookie(self._cookie, self._crumb, httponly=True, samesite="Strict")
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _is_a_pass(self, key: str) -> bool:
        try:
            self._passes.remove(key)
        except KeyError:
            return False
        return True


def _are_equal(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def for_the_player(page: str) -> str:
    """The policy that allows the player's own style and script. Users' text has no "<" there."""

    def allowed(opening: str, tag: str) -> str:
        (source,) = re.findall(f"(?s)<{opening}>(.*?)</{tag}>", page)
        return f"{tag}-src 'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"

    sources = allowed("style", "style"), allowed('script type="module"', "script")
    return "; ".join([_NOTHING, "img-src data:", *sources])
