"""Who may use the studio, and what its pages may do."""

import re
import secrets
from base64 import b64encode
from hashlib import sha256

from flask import Response, g, request

HOST = "127.0.0.1"

_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
_POLICY = (
    f"{_NOTHING}; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self'; frame-src 'self'; require-trusted-types-for 'script'"
)
FOR_A_REPORT = f"{_NOTHING}; style-src 'unsafe-inline'; sandbox"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "Open the address that `onceword studio` printed when it started.\n"


class Guard:
    """Admits a request that has the token, in its address or its cookie, and is from our page."""

    def __init__(self, port: int) -> None:
        self._host = HOST if port == 80 else f"{HOST}:{port}"
        self._cookie = f"onceword-{port}"  # A browser shares its cookies among ports.
        self._token = secrets.token_urlsafe(32)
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
        g.has_token = is_ours and self._admits(request.args.get("token", ""))
        # A page on another port has the cookie sent for it too.
        is_our_page = headers.get("Sec-Fetch-Site") in (None, "same-origin", "none")
        has_cookie = is_our_page and self._is_token(request.cookies.get(self._cookie, ""))
        if is_ours and (g.has_token or has_cookie):
            return None
        return Response(_REFUSAL, 403, mimetype="text/plain")

    def finish(self, response: Response) -> Response:
        if g.get("has_token"):
            response.set_cookie(self._cookie, self._token, httponly=True, samesite="Strict")
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _admits(self, key: str) -> bool:
        try:
            self._passes.remove(key)
        except KeyError:
            return self._is_token(key)
        return True

    def _is_token(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self._token.encode())


def for_the_player(page: str) -> str:
    """The policy that allows the player's own style and script. Users' text has no "<" there."""

    def allowed(opening: str, tag: str) -> str:
        (source,) = re.findall(f"(?s)<{opening}>(.*?)</{tag}>", page)
        return f"{tag}-src 'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"

    sources = allowed("style", "style"), allowed('script type="module"', "script")
    return "; ".join([_NOTHING, "img-src data:", *sources])
