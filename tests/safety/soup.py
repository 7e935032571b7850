"""Seeded tag soup, safelists to clean it with, and a check of the result that shares no code with the cleaner."""

import random
import re
from dataclasses import dataclass

import jsoup_nb as jsoup
from jsoup_nb.names import names

BASE = "https://example.test/dir/page.html"
FAMILIES = [
    "a b i nobr font p div li ul dd h1 h2 pre listing button marquee object ruby rt br hr img image form input",
    "table caption colgroup col tbody thead tr td th template form a p input style",
    "svg math foreignobject desc title mi mtext mglyph annotation-xml style a p image font script set table",
    "noscript style script textarea title xmp iframe noembed noframes plaintext svg p template",
    "select option optgroup selectedcontent button style textarea input hr b svg",
    "html head body frameset frame base meta link noscript svg a template",
]
TAGS = sorted({tag for family in FAMILIES for tag in family.split()})
URLS = ["javascript:x", " JaVa&#9;Script:x", "\x01javascript:x", "data:text/html,x", "/a", "#b", "http://h.test/é"]
BREAKOUTS = [
    f"{closer}<img src=x onerror=x><unlisted>"
    for closer in ("", "</style>", "</noscript>", "</title>", "</textarea>", "</script>", "</xmp>", "-->", "]]>")
]
ATTRIBUTES = [
    *(f'{name}="{url}"' for name in ("href", "src", "xlink:href", "action") for url in URLS),
    *(f'title="{text}"' for text in BREAKOUTS),
    *["encoding=text/html", "color=red", "onclick=x", "selected", "type=hidden", "rel=me", "id=1", "id=2"] * 4,
]
SCRAPS = [
    *BREAKOUTS,
    *(text.replace("<", "&lt;") for text in BREAKOUTS),
    *["x", "y", " ", "\n", "\n\n", "&#13;", "\r\n"] * 2,
    *["\0", "\ufeff", "&amp;", "&", "<", "<!--", "-->", "<!--<script>", "<![CDATA[", "<?a ", "<a title='"],
]
NAMES = ["href", "src", "xlink:href", "action", "title", "encoding", "color", "selected", "type", "rel", "id"]


@dataclass
class Rules:
    safelist: jsoup.Safelist
    tags: set
    attributes: set
    protocols: frozenset = names("http https ftp mailto tel")

    def violations(self, elements):
        """`elements` holds a name and a dict of attributes for each."""
        found = []
        for name, attributes in elements:
            found += [name] * (name.lower() not in self.tags)
            for attribute, value in attributes.items():
                scheme = re.match(r"(\w+):", re.sub(r"[\0- ]", "", value).lower())
                is_bad_url = attribute in NAMES[:4] and scheme and scheme[1] not in self.protocols
                found += [f"{name} {attribute}={value}"] * bool(attribute not in self.attributes or is_bad_url)
        return found


def soup(chance, tags):
    parts = []
    for _ in range(chance.randint(3, 24)):
        tag, roll = chance.choice(tags), chance.random()
        if roll < 0.62:
            attributes = "".join(f" {chance.choice(ATTRIBUTES)}" for _ in range(chance.choice([0, 0, 1, 2])))
            parts.append(f"<{tag}{attributes}{'/' * (roll < 0.02)}>")
        else:
            parts.append(f"</{tag}>" if roll < 0.76 else chance.choice(SCRAPS))
    return "".join(parts)


def rules(chance, tags):
    if chance.random() < 0.1:
        safelist = chance.choice([jsoup.Safelist.simple_text, jsoup.Safelist.basic, jsoup.Safelist.relaxed])()
        return Rules(safelist, set(filter(safelist.is_safe_tag, TAGS)), {"href", "src", "title", "type", "rel"})
    share = chance.choice([0.5, 0.8, 0.95])
    allowed = {tag for tag in tags if chance.random() < share}
    attributes = {name for name in NAMES if chance.random() < share} | {"id", "rel"}
    safelist = jsoup.Safelist().add_tags(*allowed).remove_tags(*set(TAGS) - allowed)
    made = Rules(safelist.add_attributes(":all", *attributes), allowed, attributes)
    if chance.random() < 0.4:
        made.protocols = names("https")
        for name in NAMES[:4]:
            safelist.add_protocols(":all", name, "https", "#")
    if "a" in allowed and chance.random() < 0.4:
        safelist.add_enforced_attribute("a", "rel", "nofollow")
    safelist.preserve_relative_links(chance.random() < 0.3)
    return made


def cases(seeds):
    """For each seed: markup, the rules to clean it by, and a base URI."""
    for seed in seeds:
        chance = random.Random(seed)
        tags = sorted(set(" ".join(chance.sample(FAMILIES, chance.choice([1, 1, 2, 3]))).split()))
        if chance.random() < 0.5:
            tags = chance.sample(tags, 6)
        yield soup(chance, tags), rules(chance, tags), chance.choice(["", BASE])


def elements_of(root):
    """Every element, in templates too, except the bare frame of a document."""
    frame = (root.children[0], root.head, root.body) if isinstance(root, jsoup.Document) else ()
    return [
        (node.tag_name, dict(node.attributes))
        for node, _ in root._everything()
        if isinstance(node, jsoup.Element) and not node._is_root and (node not in frame or node.attributes)
    ]


def readings(html):
    """The markup as a fragment and as a document, with scripting off and on."""
    for scripting in (False, True):
        yield jsoup.parse_fragment(html, scripting=scripting)
        yield jsoup.parse(html, scripting=scripting)
