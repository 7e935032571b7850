"""Makes up CSS selectors for a page, mostly by describing its own elements so that they match something.

jsoup's deliberate departures from CSS are kept out by rule; each is marked `jsoup:`.
"""

import random
import re
from collections import defaultdict

import jsoup_nb as jsoup
from jsoup_nb.css import escape_identifier, escape_tag_name

STATES = """any-link link checked default defined disabled enabled indeterminate open optional placeholder-shown
read-only read-write required root scope dir(ltr) dir(rtl) lang(en) lang(en-US) lang(fr) lang(zh)""".split()  # noqa: SIM905
EDGES = [f"{end}-{among}" for end in ("first", "last", "only") for among in ("child", "of-type")]
FORMULAS = ["odd", "EVEN", "2n + 1", "3n-1", "-n+3", "n + 2", "+2N", "-2n+ 5", "n", "0n+1", "1", "2", "3"]


def elements_of(document):
    nodes = (node for event, node, _ in document.walk() if event == "head")
    return [node for node in nodes if isinstance(node, jsoup.Element) and node is not document]


def classes_of(element):
    return re.findall("[^\t\n\f\r ]+", element.attr("class"))


def quoted(text):
    return '"' + re.sub(r'["\\\n\r\f]', lambda found: f"\\{ord(found[0]):x} ", text) + '"'


class SelectorMaker:
    def __init__(self, document, seed):
        self.random = random.Random(seed)
        self.elements = elements_of(document)
        self.by_tag = defaultdict(list)
        self.class_spellings = defaultdict(set)
        for element in self.elements:
            self.by_tag[element.tag_name].append(element)
            for name in classes_of(element):
                self.class_spellings[name.lower()].add(name)

    def selector(self):
        return self.pick([",", ", ", " ,\n"]).join(
            self.chain(self.any_element()) for _ in range(self.pick([1] * 5 + [2]))
        )

    def pick(self, choices):
        return self.random.choice(choices)

    def any_element(self):
        """Half the time by tag, so that the rare kinds get their turn."""
        return self.pick(self.pick([self.elements, self.pick(list(self.by_tag.values()))]))

    def chain(self, element, depth=0):
        text = self.compound(element, depth)
        for _ in range(self.pick([0, 1, 1, 2, 3, 4] if depth == 0 else [0, 0, 1])):
            symbol = self.pick("  >>+~")
            if relatives := self.leading_to(element, symbol):
                element = self.pick(relatives)
                text = self.compound(element, depth) + self.spaced(symbol) + text
        return text

    def relative(self, element, depth):
        text = ""
        for step in range(self.pick([1, 1, 2, 3])):
            # jsoup: the tested element can be the left end of a chain that has no leading combinator.
            if step == 1 and not text.lstrip().startswith(tuple(">+~")):
                break
            symbol = self.pick(" >+~")
            element = self.pick(self.reached_from(element, symbol) or self.elements)
            text += self.spaced(symbol) + self.compound(element, depth, in_has=True)
        return text

    def spaced(self, symbol):
        return self.pick([symbol, f" {symbol} ", f" {symbol} ", f"\t{symbol}/* a > b */"])

    def leading_to(self, element, symbol):
        if symbol in "+~":
            siblings = element.parent.children
            earlier = siblings[: siblings.index(element)]
            return earlier[-1:] if symbol == "+" else earlier
        ancestors = []
        while not isinstance(element := element.parent, jsoup.Document):
            ancestors.append(element)
        return ancestors[:1] if symbol == ">" else ancestors

    def reached_from(self, element, symbol):
        if symbol in " >":
            return element.children if symbol == ">" else elements_of(element)
        siblings = element.parent.children
        later = siblings[siblings.index(element) + 1 :]
        return later[:1] if symbol == "+" else later

    def compound(self, element, depth, in_has=False):
        if self.random.random() < 0.05:
            element = self.any_element()
        name = escape_tag_name(
            self.pick([element.tag_name, element.tag_name.upper()]) if self.is_html(element) else element.tag_name
        )
        kinds = [
            self.by_id,
            self.by_class,
            self.by_class,
            self.by_attribute,
            self.by_attribute,
            self.by_position,
            self.by_state,
        ]
        parts = [self.pick(kinds)(element) for _ in range(self.pick([0, 1, 1, 2]))]
        if depth < 2 and self.random.random() < 0.25:
            parts.append(self.by_selectors(element, depth + 1, in_has))
        return self.pick([name, name, name, "", "*"]) + "".join(parts) or name

    def is_html(self, element):
        return element.tag.namespace.endswith("xhtml")

    def by_id(self, element):
        return "#" + escape_identifier(element.attr("id")) if element.attr("id") else ""

    def by_class(self, element):
        # jsoup: classes ignore case.
        names = [name for name in classes_of(element) if len(self.class_spellings[name.lower()]) == 1]
        return "." + escape_identifier(self.pick(names)) if names else ""

    def by_attribute(self, element):
        # jsoup: names are compared with their prefix and, in SVG too, without case.
        names = [name for name in element.attributes if ":" not in name and name.islower()]
        if not names:
            return ""
        name = self.pick(names)
        value, cut = element[name], self.random.randint(1, 12)
        operator, operand = self.pick(
            [
                ("=", value[:500]),
                ("^=", value[:cut]),
                ("$=", value[-cut:]),
                ("*=", value[cut // 2 : cut + 1]),
                ("|=", value[:500].partition("-")[0]),
                ("~=", self.pick(value[:500].split(" "))),
                ("", ""),
            ]
        )
        # jsoup: an empty operand matches, and values ignore case, beyond ASCII too.
        if not operand or any(char.lower() != char.upper() and not char.isascii() for char in operand):
            return f"[{escape_identifier(name)}]"
        space = self.pick(["", "", " "])
        operand = self.pick([operand, operand.swapcase()])
        return f"[{space}{escape_identifier(name)}{space}{operator}{space}{quoted(operand)} i{space}]"

    def by_position(self, element):
        siblings = element.parent.children
        name = self.pick(["child", "last-child", "of-type", "last-of-type"])
        exact = f"nth-child({siblings.index(element) + 1})"
        # jsoup: the root element has no position.
        return f":not(:root):{self.pick([exact, self.pick(EDGES), f'nth-{name}({self.pick(FORMULAS)})'])}"

    def by_state(self, element):
        state = self.pick([*STATES, "empty", "empty"])
        # jsoup: white space does not stop an element being empty.
        if state == "empty":
            return self.pick([":is(br, hr, img, input, link, meta):empty", ":is(html, head, body):not(:empty)"])
        return self.pick([f":{state}", f":not(:{state})"])

    def by_selectors(self, element, depth, in_has):
        if in_has or self.random.random() < 0.5:  # a browser refuses :has inside :has
            own, other = (self.chain(chosen, 2 if in_has else depth) for chosen in (element, self.any_element()))
            return self.pick(
                [
                    f":is({own}, {other})",
                    f":where({other},{own})",
                    f":not({other})",
                    f":not(:not({own}))",
                    f":not(:root):nth-child({self.pick(FORMULAS)} of {own})",
                    f":not(:root):nth-last-child({self.pick(FORMULAS)} of {own}, {other})",
                ]
            )
        return f":has({', '.join(self.relative(element, depth) for _ in range(self.pick([1, 1, 2])))})"
