"""A threaded HTTP/1.1 server on loopback that can be told to misbehave, and that also acts as a proxy."""

import select
import socket
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Exchange(BaseHTTPRequestHandler):
    """What a route is given: the request, and the means to answer it."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __getattr__(self, name):
        if name.startswith("do_"):
            return self._dispatch
        raise AttributeError(name)

    def setup(self):
        if self.server.tls:
            self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        super().setup()

    def finish(self):
        super().finish()
        self.request.close()

    def _dispatch(self):
        route = self.server.routes.get(self.command if self.command == "CONNECT" else urlsplit(self.path).path)
        is_deaf = getattr(route, "is_deaf", False)
        body = b"" if is_deaf else self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(Seen(self.command, self.path, self.headers, body))
        (route or page("<title>Not here</title>", status=404))(self)

    def reply(self, body=b"", status=200, content_type="text/html", headers=()):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in [("Content-Type", content_type), ("Content-Length", len(body)), *headers]:
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Seen:
    def __init__(self, method, target, headers, body):
        self.method, self.target, self.headers, self.body = method, target, headers, body


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.tls, self.routes, self.seen = tls, {}, []
        self.opened = self.closed = 0
        self.stopping, self._counting = threading.Event(), threading.Lock()
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def server_bind(self):
        self.socket.bind(self.server_address)  # without the usual lookup of our own name
        self.server_address = self.socket.getsockname()

    def at(self, path, route):
        """Serve `route` at `path`, and give its URL."""
        self.routes[path] = route
        return self.url + path

    @property
    def last(self):
        return self.seen[-1]

    def finish_request(self, request, client_address):
        with self._counting:
            self.opened += 1
        with suppress(ConnectionError, ssl.SSLError):  # clients hang up on purpose here
            super().finish_request(request, client_address)
        with self._counting:
            self.closed += 1

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()


def page(body="<title>Hello</title>", **reply):
    return lambda exchange: exchange.reply(body, **reply)


def redirect(location, status=302, headers=()):
    return page("Moved", status=status, headers=[("Location", location), *headers])


def in_turn(*routes):
    """The last one answers from then on."""
    waiting = list(routes)
    return lambda exchange: (waiting.pop(0) if len(waiting) > 1 else waiting[0])(exchange)


def raw(data):
    """These bytes, and then the connection is closed."""

    def route(exchange):
        exchange.wfile.write(data)
        exchange.close_connection = True

    return route


drop = raw(b"")
truncate = raw(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n<p>only this")


def endless(start, piece, pause=0.0):
    def route(exchange):
        exchange.close_connection = True
        exchange.wfile.write(start)
        while not exchange.server.stopping.wait(pause):
            exchange.wfile.write(piece)

    return route


def stall(exchange):
    """Neither reads the body nor answers."""
    exchange.close_connection = True
    exchange.server.stopping.wait()


stall.is_deaf = True


def tunnel_to(server, is_slow=lambda: False):
    """A proxy's answer to CONNECT. Whatever host is asked for, the tunnel leads to `server`.

    While it is slow, what the server sends comes a byte at a time.
    """

    def route(exchange):
        exchange.close_connection = True
        with socket.create_connection(("127.0.0.1", server.port)) as far:
            exchange.wfile.write(b"HTTP/1.1 200 Connected\r\n\r\n")
            other = {far: exchange.request, exchange.request: far}
            while ready := select.select(list(other), [], [], 5)[0]:
                size = 1 if ready[0] is far and is_slow() else 65_536
                if not (data := ready[0].recv(size)) or exchange.server.stopping.wait(0.02 * (size == 1)):
                    return
                other[ready[0]].sendall(data)

    return route
