"""A little tea shop for lesson 8 to fetch and crawl. Only this machine can reach it.

| Address      | What it is there to show                                         |
| ------------ | ---------------------------------------------------------------- |
| /teas?page=N | Listings, each with a link to the next                           |
| /tea/N       | A product, with a form that adds it to the basket                |
| /tea/2       | A busy page: it answers 503 twice for each time that it works    |
| /tea/4       | A page in GBK, a Chinese encoding                                |
| /tea/6       | A broken link: the tea is listed, but its page is gone           |
| /offer       | A redirect, to the busy page                                     |
| /basket      | What the form posts to. The basket is kept in a cookie           |
| /robots.txt  | Asks crawlers to keep out of /staff/                             |
"""

import threading
from functools import cache
from html import escape
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Tea(NamedTuple):
    name: str
    origin: str
    price: float
    encoding: str = "utf-8"


TEAS = {
    "1": Tea("Sencha", "Japan", 4.50),
    "2": Tea("Darjeeling", "India", 5.25),
    "3": Tea("Rooibos", "South Africa", 3.00),
    "4": Tea("龙井 Dragon Well", "China", 7.80, encoding="gbk"),
    "5": Tea("Uva", "Sri Lanka", 3.75),
    "6": Tea("Earl Grey", "India", 3.50),
}
BUSY, GONE = "2", "6"
LISTINGS = {"1": "123", "2": "456"}  # the teas on each page
ROBOTS = "User-agent: *\nDisallow: /staff/\n"

PAGE = """<!DOCTYPE html>
<title>{title}</title>
<h1>{title}</h1>
{body}
<footer><a href="/staff/rota">Staff</a></footer>
"""
PRODUCT = """<p>From <span class="origin">{tea.origin}</span></p>
<p class="price">&pound;{tea.price:.2f} a box</p>
<form method="post" action="/basket">
  <input type="hidden" name="tea" value="{number}">
  <input name="boxes" value="1">
  <button>Add to basket</button>
</form>"""


class Shop(ThreadingTCPServer):
    """The server. Its `log` has a line for each request that it has answered."""

    daemon_threads = True  # so that it ends with the kernel

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Assistant)  # port 0 means any free one
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.log: list[str] = []
        self.busy_requests = 0

    def handle_error(self, request: object, client_address: object) -> None:
        """A client that hangs up is no reason to print in somebody's notebook."""


class Assistant(BaseHTTPRequestHandler):
    """Answers one request."""

    server: Shop

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        page = dict(parse_qsl(address.query)).get("page", "1")
        match address.path.split("/")[1:]:
            case [""] | ["teas"] if page in LISTINGS:
                self.send_listing(page)
            case ["tea", number] if number in TEAS and number != GONE:
                self.send_product(number)
            case ["offer"]:
                self.send(302, {"Location": f"/tea/{BUSY}"})
            case ["basket"]:
                lines = (f"<li>{count} × {TEAS[number].name}" for number, count in self.basket().items())
                self.send_page(200, "Your basket", f"<ul>{''.join(lines)}</ul>")
            case ["staff", "rota"]:
                self.send_page(200, "Staff rota", "<p>Nothing but good manners keeps a crawler out.</p>")
            case ["robots.txt"]:
                self.send(200, {"Content-Type": "text/plain"}, ROBOTS.encode())
            case _:
                self.send_page(404, "No such page")

    def do_POST(self) -> None:
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        number, boxes = form.get("tea", ""), form.get("boxes", "")
        if self.path != "/basket":
            self.send_page(404, "No such page")
        elif number not in TEAS or not boxes.isdecimal():
            self.send_page(400, "Choose a tea and a number of boxes")
        else:
            count = self.basket().get(number, 0) + int(boxes)
            self.send(303, {"Location": "/basket", "Set-Cookie": f"tea-{number}={count}; Path=/"})

    def basket(self) -> dict[str, int]:
        """The shop remembers nobody: the basket is whatever the visitor's cookies say."""
        cookies = SimpleCookie(self.headers.get("Cookie", ""))
        return {number: int(cookies[f"tea-{number}"].value) for number in TEAS if f"tea-{number}" in cookies}

    def send_listing(self, page: str) -> None:
        links = "".join(f'  <li><a class="tea" href="/tea/{n}">{TEAS[n].name}</a>\n' for n in LISTINGS[page])
        following = str(int(page) + 1)
        onward = f'\n<a rel="next" href="/teas?page={following}">More</a>' if following in LISTINGS else ""
        self.send_page(200, f"Our teas, page {page}", f"<ul>\n{links}</ul>{onward}")

    def send_product(self, number: str) -> None:
        if number == BUSY:
            self.server.busy_requests += 1
            if self.server.busy_requests % 3:  # in a cycle, so that a cell does the same when run again
                self.send_page(503, "The kettle is on")
                return
        tea = TEAS[number]
        self.send_page(200, tea.name, PRODUCT.format(tea=tea, number=number), tea.encoding)

    def send_page(self, status: int, title: str, body: str = "", encoding: str = "utf-8") -> None:
        page = PAGE.format(title=escape(title), body=body)
        self.send(status, {"Content-Type": f"text/html; charset={encoding}"}, page.encode(encoding))

    def send(self, status: int, headers: dict[str, str], content: bytes = b"") -> None:
        self.server.log.append(f"{self.command} {self.path} → {status}")
        self.send_response_only(status)  # no Date or Server header, which would differ from run to run
        for name, value in (headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Keep quiet: the requests are in `Shop.log`."""


@cache
def _running_shop() -> Shop:
    shop = Shop()
    threading.Thread(target=shop.serve_forever, daemon=True).start()
    return shop


def start() -> Shop:
    """Open the shop, or if it is open already, give that one with an empty log."""
    shop = _running_shop()
    shop.log.clear()
    shop.busy_requests = 0
    return shop
