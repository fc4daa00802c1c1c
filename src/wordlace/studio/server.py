"""Listen on an address, and serve the page, its files and its jobs to those who are let in."""

import asyncio
import errno
import json
import mimetypes
import os
import re
import secrets
import socket
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from string import Template
from threading import BoundedSemaphore, Thread
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.run import Run, Status, note
from wordlace.studio import limits
from wordlace.studio.jobs import JOBS, run_job

TOKEN_VARIABLE = "WORDLACE_STUDIO_TOKEN"
STATIC = Path(__file__).parent / "static"
_PROGRESS_SECONDS = 0.15


class Studio:
    """It has its address from the start, and answers there while `serve` runs."""

    def __init__(self, host: str, port: int) -> None:
        self.token, self._socket = _token(), _listen(host, port)
        bound, self.port = self._socket.getsockname()[:2]
        if not ip_address(bound).is_loopback:
            note("Anyone on the network who has this address can use the studio, unencrypted.")
        self.origin = _origin(host, self.port)
        self.address = f"{self.origin}/?token={self.token}"
        self._server = uvicorn.Server(
            uvicorn.Config(
                make_app(self.token, host),
                log_level="error",
                access_log=False,  # It would hold the token.
                server_header=False,
                proxy_headers=False,
                lifespan="off",
                ws="none",
                timeout_graceful_shutdown=1,
            )
        )

    def serve(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        """Make `serve` return. Any thread may call this."""
        self._server.should_exit = True


def _origin(host: str, port: int) -> str:
    shown = socket.gethostname() if _is_every_address(host) else host
    return f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"


def _token() -> str:
    token = os.environ.get(TOKEN_VARIABLE) or secrets.token_hex(24)
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,}", token):
        raise InputError(f"{TOKEN_VARIABLE} needs 16 or more letters, digits, - or _.")
    return token


def _listen(host: str, port: int) -> socket.socket:
    """A browser keeps projects by address, so no other port stands in for one that is taken."""
    try:
        family, _, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        unnamed = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        cause = f"{host!r} is not an address."
        raise InputError(f"{cause} Try ", Fix("host", "127.0.0.1"), ".") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is taken. If the studio is running already, go to "
                f"{_origin(host, port)}. If not, close the program that has the port. Another ",
                Fix("port"),
                " would not show the projects that your browser keeps for this one.",
            ) from None
        reason = os.strerror(error.errno) if error.errno else error
        cause = f"Cannot listen on {host}, port {port}: {reason}."
        raise InputError(f"{cause} Use another ", Fix("host"), " or ", Fix("port"), ".") from None
    # Unless the socket names its protocol, asyncio leaves on Nagle's 40 ms wait between writes.
    return socket.socket(family, socket.SOCK_STREAM, protocol, unnamed.detach())


def make_app(token: str, host: str) -> ASGIApp:
    # Windows may list scripts as plain text, and a browser then refuses them.
    for suffix, kind in (".js", "text/javascript"), (".css", "text/css"):
        mimetypes.add_type(kind, suffix)
    places = BoundedSemaphore(limits.MOST_JOBS)

    async def page(request: Request) -> Response:
        if not _has_token(request, token):
            return HTMLResponse((STATIC / "locked.html").read_text("utf-8"), 401)
        nonce = secrets.token_urlsafe(16)
        text = Template((STATIC / "index.html").read_text("utf-8")).substitute(nonce=nonce)
        return HTMLResponse(text, headers={"content-security-policy": _policy(nonce)})

    async def job(request: Request) -> Response:
        """It takes one of the places, and holds it until its thread has really ended."""
        if not _has_token(request, token):
            raise HTTPException(401, "This needs the token in the studio's address.")
        if (name := request.path_params["name"]) not in JOBS:
            raise HTTPException(404, "The studio has no such job.")
        if not places.acquire(blocking=False):
            busy = f"The studio is busy with {limits.MOST_JOBS} jobs. Try again in a moment."
            raise HTTPException(429, busy, {"retry-after": "1"})
        reply: Future[str] = Future()
        reply.add_done_callback(lambda _: places.release())
        try:
            return JobResponse(name, await _body(request), reply)
        except BaseException:
            reply.cancel()
            raise

    files = Mount("/static", StaticFiles(directory=STATIC))  # Published code: it needs no token.
    routes = [Route("/", page), Route("/api/{name}", job, methods=["POST"]), files]
    return Guard(Starlette(routes=routes), host)


class JobResponse(StreamingResponse):
    """Runs a job on a thread of its own, for as long as its request stays open.

    The reply is lines of JSON: any number of `{"doing", "fraction"}`, then the job's own. A running
    job has no name to be asked for by, so nobody else can see it or stop it.
    """

    media_type = "application/x-ndjson"

    def __init__(self, name: str, request: bytes, reply: Future[str]) -> None:
        super().__init__(self._lines(reply), headers={"x-accel-buffering": "no"})
        self._run, self._status = Run(), Status("Working")
        Thread(target=self._do, args=(name, request, reply), daemon=True).start()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._run.cancel()

    def _do(self, name: str, request: bytes, reply: Future[str]) -> None:
        try:
            with self._run:
                reply.set_result(run_job(name, request, self._report))
        except BaseException as error:
            reply.set_exception(error)

    def _report(self, status: Status) -> None:
        self._status = status

    async def _lines(self, reply: Future[str]) -> AsyncIterator[str]:
        ending = asyncio.wrap_future(reply)
        while not (await asyncio.wait([ending], timeout=_PROGRESS_SECONDS))[0]:
            yield f"{json.dumps(self._status._asdict())}\n"
        yield f"{ending.result()}\n"


async def _body(request: Request) -> bytes:
    most, body = limits.LARGEST_REQUEST, bytearray()
    too_large = f"The studio takes up to {most // limits.MIB} MiB at once."
    if int(request.headers.get("content-length", 0)) > most:
        raise HTTPException(413, too_large)
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise HTTPException(413, too_large)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"The upload took over {limits.UPLOAD_SECONDS} s.") from None
    return bytes(body)


def _policy(nonce: str | None = None) -> str:
    """The content security policy. The nonce lets the playable page run, in a sandboxed frame."""
    own = "'self'" + (f" 'nonce-{nonce}'" if nonce else "")
    return (
        f"default-src 'none'; script-src {own}; style-src {own}; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


_HEADERS = {
    "content-security-policy": _policy(),
    "cache-control": "no-cache",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",  # The address holds the token.
    "x-content-type-options": "nosniff",
}


def _has_token(request: Request, token: str) -> bool:
    """No cookie carries it: a browser would hand that to every other port of the same host."""
    header = request.headers.get("authorization", "").removeprefix("Bearer ")
    given = header or request.query_params.get("token", "")
    return secrets.compare_digest(given.encode(), token.encode())


class Guard:
    """Refuses a request that another site made, or that came by a name which is not ours.

    A hostile page can point its own name at this machine, and is then of one origin with it. Only
    the Host header gives that away.
    """

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._names = app, {"localhost", host.lower()}
        if _is_every_address(host):
            name = socket.gethostname().lower()
            self._names |= {name, f"{name}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Request(scope).headers, scope["server"][0])
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_confined)

    def _refusal(self, headers: Mapping[str, str], reached: str) -> str | None:
        host = headers.get("host", "")
        if _name_in(host) not in {*self._names, reached}:
            return "The studio does not answer to this name. Use the address that it printed."
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return "The studio does not answer to other sites."
        return None


def _is_every_address(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_unspecified
    return False


def _name_in(host: str) -> str | None:
    with suppress(ValueError):
        parts = urlsplit(f"//{host}")
        return parts.hostname if parts.netloc == host and "@" not in host else None
    return None
