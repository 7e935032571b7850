"""Pickles that people have stored go on loading. A new format adds a literal here; none is ever rewritten."""

import base64
import pickle
import zlib

import jsoup_nb as jsoup
from tests.helpers import nodes_of

# What `originals` gave in format 1: pickled, compressed and in Base64.
FORMAT_1 = """
    eNqVVstu20YU1Yt6+JE4aZxHURSMU8PqQpLtJgXi0HRS23mNrbqFCyQwDIEiRx7GFEchh5ZdNECycW1gusqkyC6bLJp+QlcF8iXd9Qe6bu8M
    JYtysqloGRTvua9zZ87wee5VUEqpT5lPPglp1Gn4zapD29WOa+96rr8jeCHAIaMBFi8FSm+LZ6LM84AMbCz478bVlW+XNx9vrOqWvvHDN2sP
    lvWZ5ow5PmJcrVTsSsU0lhwdL5kGw+2OZzFsGq7ZMmqDn03ddRZ3TKNjvn9n1JqmEdqB22EmMWq9O4NZTQ+QLRq04UcAXwfC+J2I6b7Vxouu
    vmd5EV58YkLgGGvpJMCtxV0ItwfBd2omNGJTn+F9Juq82LRC3IgCV/BJwlgnXKjV8L4FNeEqg3Zrgpfi7JKCYz7StvYbOAhoEAqU4XnPbbss
    VFzkQvdHLB6m/vpH45qDO4yIdb3ONZ86OBQPb6O1FB9hgWXjRox8/uvrVMSz+21PHEfWtiiXeXGF2lEb+0yglLx4wYVSXOyIh//CR/3jpWtO
    H8U/k0VDzd1ut9r9qkqDndrczZs3a/uEQdhnUPFY1/Ud2g0rc/M35oXKMkGbIfUwwxUIxA46ML+lTeKGOvz5lOmMYL1n0WlLZ9SxDmZC/f7m
    +totvRu4DOuDcctEZhVWBFwpBjxMRL7t0RA7FezhuMqrMGsZPGSu5+m0g33dYnpi+OCfQZ+jr5nAKHsoeP5p5Aa7oajLgGN9UjZlqTINSvOC
    rINhXxJ1iactwdNNwVOClKVLYZm2YxolOkOm0WWk87QtpHFyI6A2DkOY6AM/ZEFkM5f6MTQLUB3N8LQDAbGCF1Z7bShAjkwmRpFTNJNLQDRA
    yRx0kULaKQi2nCQkC5A8pJlBc7zYZ+AEwIt3A2snzpcDZGEoWOlaq29VDvVt6B/4Kvm0kqAMsmjgW4Qsc+g6T7uJ8Juw8OuwJAXKA6QEkOvo
    Bk+3xKCBkeEGmtQ5ON3AKPjdRvcl6dLCM64kbEeECcwY19p0D9Yuuo8QT3eSMWRrZ3geFoovARCKIGkm66Qex1hVLYxDHoTWeOb9OzHwPAtP
    N9AjkB+1NRPdrVjMiruT3hOAe4Qe8zRJOJ+Dh03kck0pxMB39C7Iysmspft5QLqI8pwUnBiIrgzo/WSIJo2d5knyewFCUBTyDAuSpgKYJsEU
    oi6YhpZHEUwXwdRFv3BNaZuygr5IiRNymFxTMgf3T0SUIPQSuL1Cb+RuUEPJSekD1O7JWGTZlwH1Br3lWRBEwT/9UEDmZ2dna9I41MkVcHuL
    fiN18lNyinHzeeyAKgypVDoadKVmqR6TFwlI3wt2/c/ie0EyvWOFaPw7Ywl0Ud/DQQh7c3Fqrjo7BYdH4pDZam6bhr2wogPODxfsxako8Bfs
    KQBtLa/c2byzhbcB0arBWQAwU5BCnRRJmYwck9H1v7NkTGY6o/SanAWlJhNKo8m5WJjJ+aNYlMmFWIuT0yYXk9uP3FY6deZR21vBtmcF1kBQ
    0kCbnPV5Pj7UjFqQX5zI0ySaVmMrwzUTk9uXo2m0wLPQAYxddQgM8UKvaUFeq9Hy0vJg5WeUTIEbukdqSVmaRvfkRmxBmmfi6COsa/JAhSoK
    8udTtWhBWmDZhR04tmCefMRiLHCbEZyNqg7Xb6jNccxHY/1ptGUNSUGK/h/rvaOQ3PoI68aHrPeIyiiac8RLrLlMj8ActP6q322K51vU82gX
    3mLIEWRSUhUvTpTChzFmNMY02pZ/AMBTr0S9cy0UvLjav30JRys5kqVLdTyUx9L4YS/nn1yrq5eAl+LLF4L8IfOitCVzWUxU/wPjBH82
"""

# The <i> of a shadow root, in format 2.
FORMAT_2 = """
    eNplkk1rFEEQhmez3zEoCIKIh5Zc9uDuIkJgw7oKSQ5um1ViLh7COh+dTCcz02N3D7MRAjlFA3WzFP+eN/+AZ62ZYTWJ3TAw1U91vfVWnze+
    vq875YJ7x0Zl6TzxBoGKB6n0TyKZHCG0DlUUqRy/YOhAWwtjlRb0x1cO8Ax70KI07QuE6TidjK2I08i1gpnQDVSulbKxCsQzP1JGBFeiFEhc
    LxKTsZy446GcjIfL3ImH0PZVYsXC4gw6nmvEPNMSwUHoGl/L1BbSLmE1dhdzobXSBnd/1qEVyVhaU+pqGPlR4NT58asJzUCkNsRdNoNmQnIM
    Tl/wVw6sWu36Yl6R59++OxnUF3FEN69VSueFVIOfM/cAez3obCs/i0VikTvFhrYkyVIEOP1Nq/xAdz1YUvAwtDbdHA7zPB/kTwdKHw2fjEaj
    4SK0VOYML2d0L9yJpTHUUZ8S7WlKXm7NFBs/2n69tf/uzQ4r4AnzVSwM88Qh+c/I68fMKGZDwVL3SDBpmEzYh0zqE8MKywfIa7Qdiy53LmiO
    1RnOLFVs70Si6oMIXgvvX9HfKLWFD0gdoeE6XyFk5QYi3OAmUr+OeCo4vYrUCWlAO9fSWpEUBtahlv4lYPVt6fgeGY68QcetsE9JG7C2Xs2i
    X8yi4sm1sqduovrLtoqZ377+6qjp6t0h3P3/5WF4K6ukNalam6pt8BHU5D9JnX16gbPiIt4ipEPIiG9CzcUi73mpskvBl3wKNY+C4hPuIU20
    8JQ7pRHcERcUHPwBhFVSYg==
"""


def originals():
    page = jsoup.parse(
        b"<!DOCTYPE a PUBLIC 'b'>\r\n<!--c--><?d e?><template><i>f</template><b id=g><p>\xe9</b><script>h</script>"
        b"<table><form><tr><td><input name=i value=j></table><a href=k><svg><g/>",
        base_uri="https://example.test/",
        encoding="latin1",
        max_errors=2,
    )
    page.expect_first("p").append("<u>edited")
    xml = jsoup.parse_xml('<?xml version="1.0"?><!DOCTYPE a [b]><c:D xmlns:c="urn:c"><![CDATA[e]]><f/></c:D>')
    inner = page.expect_first("template").content.child(0)
    return page, xml, jsoup.parse_fragment("<td>a", "tr"), inner, page.select("b"), page.select_nodes("::comment")


def facts(root):
    nodes = [(type(node), node.source_range) for node in nodes_of(root)]
    errors = [(error.code, error.line, error.column) for error in root.errors], root.errors.omitted
    return root.dump(), root.outer_html, root.source, root.encoding, root.base_uri, nodes, errors


def test_a_pickle_in_format_1_loads_whole():
    page, xml, fragment, inner, bold, comments = pickle.loads(zlib.decompress(base64.b64decode(FORMAT_1)))
    assert [facts(root) for root in (page, xml, fragment)] == [facts(root) for root in originals()[:3]]
    assert inner.parent is page.expect_first("template").content
    assert (bold, comments) == (page.select("b"), page.select_nodes("::comment"))
    assert (len(bold), page.quirks_mode, page.forms[0].form_data()) == (2, "quirks", [("i", "j")])
    assert xml.child(0).append("<c:G/>").child(1).tag == jsoup.Tag("c:G", "urn:c")
    assert jsoup.trace(fragment).document.html == "<td>a</td>"


def test_a_pickle_in_format_2_loads_whole():
    italic = pickle.loads(zlib.decompress(base64.b64decode(FORMAT_2)))
    page = italic.owner_document
    assert page.body.html == '<p><template shadowrootmode="closed" shadowrootclonable=""><i>a</i></template>b</p>'
    assert jsoup.trace(page).document.dump() == page.dump()
