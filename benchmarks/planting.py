"""Ways to put one mistake into a clean page. Each returns the new markup and the offset of the cause."""

import re
from typing import NamedTuple

import jsoup_nb as jsoup

KINDS = {}
OPTIONAL = {"html", "head", "body", "p", "li", "dd", "dt", "option", "optgroup", "rt", "rp"}
TABLE_PARTS = {"caption", "colgroup", "tbody", "thead", "tfoot", "tr", "td", "th"}
RAW = {"script", "style", "title", "textarea", "iframe"}
FLOW = {"div", "section", "article", "li", "td", "main", "footer", "header", "aside", "body"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}


class Written(NamedTuple):
    """An element with the offsets of its tags. A void one has no end tag."""

    name: str
    start: int
    inside: int
    end_tag: int | None
    stop: int
    around: frozenset


class CleanPage:
    def __init__(self, text):
        self.text, self.elements, self.words, self.comments, self.gaps = text, [], [], [], []
        stack = []
        for token in jsoup.tokenize(text):
            start, end = token.source_range.start.offset, token.source_range.end.offset
            around = frozenset(entry[0] for entry in stack)
            parent = stack[-1][0] if stack else ""
            if isinstance(token, jsoup.StartTag | jsoup.EndTag) and parent not in RAW:
                self.gaps.append((start, parent, around))
            if isinstance(token, jsoup.StartTag):
                if token.self_closing or jsoup.Tag(token.name).is_void:
                    self.elements.append(Written(token.name, start, end, None, end, around))
                else:
                    stack.append((token.name, start, end, around))
            elif isinstance(token, jsoup.EndTag) and token.name in around:
                while (opened := stack.pop())[0] != token.name:
                    pass
                self.elements.append(Written(*opened[:3], start, end, opened[3]))
            elif isinstance(token, jsoup.CommentToken) and text.startswith("<!--", start):
                self.comments.append((start, end))
            elif isinstance(token, jsoup.Characters) and parent not in RAW and "svg" not in around:
                self.words += [space.end() for space in re.compile(r"(?<=\w) (?=\w)").finditer(text, start, end)][
                    :5
                ]

    def paired(self, test):
        return [each for each in self.elements if each.end_tag is not None and test(each)]

    def gaps_in(self, parents, unless=frozenset({"svg", "math", "select"})):
        return [at for at, parent, around in self.gaps if parent in parents and not around & unless]

    def put(self, at, new, cause=0, end=None):
        return self.text[:at] + new + self.text[at if end is None else end :], at + cause

    def put_line(self, at, new, cause=0):
        """Before the tag at that offset; on a line of its own, as deep as its neighbours, if the tag begins one."""
        margin = self.text[self.text.rfind("\n", 0, at) + 1 : at]
        if margin.strip():
            return self.put(at, new, cause)
        more = "  " * self.text.startswith("</", at)
        lines = new.replace("\n", f"\n{margin}{more}")
        cause += len(margin + more) * new.count("\n", 0, cause)
        return self.put(at, f"{more}{lines}\n{margin}", len(more) + cause)

    def with_a(self, name, example, random):
        """The page, with the example put in if it has no such element."""
        if self.gaps_in({name}, set()):
            return self
        return CleanPage(self.put_line(random.choice(self.gaps_in(FLOW)), example)[0])

    def values(self):
        pattern = re.compile(r'\s[-\w]+=("[^"<>\n]*")')
        return [
            found.span(1) for tag in self.elements for found in pattern.finditer(self.text, tag.start, tag.inside)
        ]


def kind(function):
    KINDS[function.__name__.replace("_", " ")] = function
    return function


def needs_end_tag(element):
    return element.name not in OPTIONAL | TABLE_PARTS | RAW


def typo(name, random):
    at = random.randrange(len(name))
    swapped = name[:at] + name[at + 1 : at + 2] + name[at] + name[at + 2 :]
    other = random.choice(["span", "div", "b", "h2", "h3", "ol", "section"])
    wrong = random.choice([swapped, name[:at] + name[at + 1 :], name + name[-1], other])
    return wrong if wrong and wrong != name and wrong[0].isalpha() else name + "x"


@kind
def misplaced_in_a_table(page, random):
    content = [
        "<div>Note</div>",
        "Loose words",
        "<p>Note</p>",
        "<img src=a.png alt=''>",
        "<A href=x>More</A>",
        "<br>",
    ]
    content += ["<span>\n  <b>Note</b>\n</span>", "<input name=q>", "<table><tr><td>x</td></tr></table>"]
    return page.put_line(random.choice(page.gaps_in({"table", "tbody", "thead", "tr"})), random.choice(content))


@kind
def row_or_cell_without_its_parent(page, random):
    content = ["<tr>\n  <td>a</td>\n</tr>", "<td>a</td>", "<TH>a</TH>\n<TD>b</TD>"]
    gaps = page.gaps_in({"div", "section", "body"}, {"table", "svg", "template"})
    return page.put_line(random.choice(gaps), random.choice(content))


@kind
def misplaced_in_the_head(page, random):
    content = ["<div id=x></div>", "Warning: undefined index", "<img src=p.gif>", "<iframe src=x></iframe>"]
    content += ["<h1>Title</h1>", "<noscript><img src=p.gif></noscript>", "<my-banner></my-banner>"]
    return page.put_line(random.choice(page.gaps_in({"head"})), random.choice(content))


@kind
def misplaced_in_a_paragraph(page, random):
    content = ["<div>Box</div>", "<ul>\n  <li>One</li>\n</ul>", "<h3>Part</h3>", "<hr>", "<PRE>x</PRE>"]
    content += ["<table><tr><td>x</td></tr></table>", "<blockquote><p>So</p></blockquote>"]
    return page.put_line(random.choice(page.gaps_in({"p"})), random.choice(content))


@kind
def misplaced_in_a_select(page, random):
    content = ["<input name=other>", "<select><option>x</option></select>", "<textarea></textarea>"]
    page = page.with_a("select", "<select>\n  <option>One</option>\n  <option>Two</option>\n</select>", random)
    return page.put_line(random.choice(page.gaps_in({"select", "optgroup"}, set())), random.choice(content))


@kind
def misplaced_in_svg(page, random):
    content = ["<div>Label</div>", "<p>Label</p>", "<img src=a.png>", "<span>Label</span>", "<br>", "<B>x</B>"]
    page = page.with_a("svg", '<svg>\n  <g>\n    <rect width="4"/>\n  </g>\n  <circle r="2"/>\n</svg>', random)
    return page.put_line(random.choice(page.gaps_in({"svg", "g"}, set())), random.choice(content))


@kind
def illegal_nesting(page, random):
    name = random.choice(["a", "button", "form", "h2"])
    gaps = page.gaps_in(HEADINGS if name == "h2" else {name})
    return page.put_line(random.choice(gaps), f"<{name} class=inner>Inner</{name}>")


@kind
def self_closed_element(page, random):
    if random.random() < 0.5:
        empty = random.choice(
            page.paired(
                lambda each: (
                    each.inside == each.end_tag
                    and needs_end_tag(each)
                    and not each.around & {"svg", "math"}
                    and each.name != "svg"
                )
            )
        )
        return page.put(empty.inside - 1, random.choice(["/>", " />"]), empty.start - empty.inside + 1, empty.stop)
    name = random.choice(["div", "span", "a", "i", "canvas", "my-icon", "video", "ul", "SECTION"])
    return page.put_line(random.choice(page.gaps_in(FLOW, {"a", "svg"})), f'<{name} class="x" />')


@kind
def self_closed_raw_text(page, random):
    name = random.choice(["script", "textarea", "iframe", "style", "title", "SCRIPT"])
    gaps = page.gaps_in(
        FLOW if name in ("textarea", "iframe") else {"head"} if name == "title" else FLOW | {"head"}
    )
    return page.put_line(random.choice(gaps), f'<{name} id="x"{random.choice(["/", " /"])}>')


@kind
def unclosed_element(page, random):
    element = random.choice(page.paired(needs_end_tag))
    return without_end_tag(page, element)


@kind
def unclosed_div(page, random):
    return without_end_tag(page, random.choice(page.paired(lambda each: each.name == "div")))


@kind
def unclosed_raw_text(page, random):
    name = random.choice(sorted(RAW))
    return without_end_tag(page, random.choice(page.paired(lambda each: each.name == name)))


def without_end_tag(page, element):
    before = page.text[: element.end_tag].rstrip(" \t")
    is_alone = before.endswith("\n") and page.text.startswith("\n", element.stop)
    return page.put(len(before) - 1 if is_alone else element.end_tag, "", end=element.stop)[0], element.start


@kind
def surplus_end_tag(page, random):
    if random.random() < 0.5:
        element = random.choice(page.paired(lambda each: each.name not in ("html", "head", "body")))
        margin = page.text[page.text.rfind("\n", 0, element.end_tag) + 1 : element.end_tag]
        lead = "" if margin.strip() else f"\n{margin}"
        return page.put(element.stop, f"{lead}</{element.name}>", len(lead))
    name = random.choice(["div", "div", "span", "p", "li", "a", "ul", "section", "img", "br", "table"])
    return page.put_line(random.choice(page.gaps_in(FLOW | {"p", "ul", "span"})), f"</{name}>")


@kind
def mistyped_end_tag(page, random):
    element = random.choice(page.paired(lambda each: each.name not in ("html", "head", "body")))
    lacks_slash = random.random() < 0.25 and element.name not in OPTIONAL | TABLE_PARTS
    wrong = f"<{element.name}>" if lacks_slash else f"</{typo(element.name, random)}>"
    return page.put(element.end_tag, wrong, end=element.stop)


@kind
def mistyped_start_tag(page, random):
    element = random.choice(
        page.paired(lambda each: len(each.name) > 2 and each.name not in RAW | {"html", "head", "body"})
    )
    name = element.name
    wrong = random.choice([name + name[-1], name[0] + name[2] + name[1] + name[3:] + "x" * (name[1] == name[2])])
    return page.put(element.start + 1, wrong, end=element.start + 1 + len(name))


@kind
def misnested_formatting(page, random):
    one, other = random.sample(["b", "i", "em", "strong", "u", "code", "SMALL", "span"], 2)
    if random.random() < 0.5:
        gap = random.choice([" ", "\n"])
        new = f"<{one}>one{gap}<{other}>two</{one}>{gap}three</{other}> "
        return page.put(random.choice(page.words), new, new.index("</"))
    inner = {
        each.stop: each
        for each in page.paired(lambda each: each.name in ("a", "b", "i", "em", "strong", "span", "font"))
    }
    outer = random.choice(page.paired(lambda each: each.end_tag in inner and inner[each.end_tag].name != each.name))
    first = inner[outer.end_tag]
    return page.put(first.end_tag, f"</{outer.name}></{first.name}>", end=outer.stop)


@kind
def start_tag_without_its_bracket(page, random):
    element = random.choice(page.elements)
    return page.put(element.inside - 1, "", end=element.inside)[0], element.start


@kind
def end_tag_without_its_bracket(page, random):
    element = random.choice(page.paired(lambda each: True))
    return page.put(element.stop - 1, "", end=element.stop)


@kind
def missing_quote(page, random):
    start, end = random.choice(page.values())
    at = random.choice([start, end - 1, end - 1])
    return page.put(at, random.choice(["", "", "'"]) if at > start else "", end=at + 1)


@kind
def quote_inside_a_value(page, random):
    start, end = random.choice(page.values())
    wrong = ["'the cat's whiskers'", '"a "big" one"', '"a 12" record"', "'the dogs' bowl'", "“two words”"]
    return page.put(start, random.choice(wrong), end=end)


@kind
def broken_comment(page, random):
    ending = random.choice(["", "->", "-- >", ">", "--"])
    if page.comments and random.random() < 0.5:
        start, end = random.choice(page.comments)
        return page.put(end - 3, ending, end=end)[0], start
    new = random.choice([f"<!-- check this {ending}", f"<!-- <b>old</b> {ending}", "<!- check this -->"])
    return page.put_line(random.choice(page.gaps_in(FLOW | {"head", "ul"})), new)


@kind
def bare_ampersand(page, random):
    return page.put(
        random.choice(page.words),
        random.choice(["?a=1&copy=2 ", "cut&paste&not ", "R&D; ", "x&lt=1 ", "&reg ", "&#x "]),
    )


@kind
def bare_less_than(page, random):
    new = ["i<n ", "a < b ", "x<y and y>z ", "<3 ", "List<String> ", "a<b ", "<me@example.test> ", "x<=2 "]
    return page.put(random.choice(page.words), random.choice(new))


@kind
def script_end_tag_in_a_string(page, random):
    script = random.choice(
        page.paired(
            lambda each: (
                each.name == "script"
                and "type=" not in page.text[each.start : each.inside].replace('type="text/javascript', "")
            )
        )
    )
    code = [
        'document.write("<script src=a.js></script>");',
        "const end = '</script>';",
        "x = `\n<p>\n</SCRIPT>`;",
        "// ends at </script>",
    ]
    new = f"\n{random.choice(code)}\ngo();\n"
    return page.put(script.inside, new, new.lower().index("</script"))


@kind
def invisible_character(page, random):
    char = random.choice("\ufeff\u200b\xa0\u2060")
    place = random.choice(["head", "table", "tag", "text"])
    if place == "tag":
        tag = random.choice([each for each in page.elements if page.text[each.start + 1 + len(each.name)] == " "])
        at = tag.start + 1 + len(tag.name)
        return page.put(at, char, end=at + (char == "\xa0"))
    if place == "text":
        return page.put(random.choice(page.words), random.choice("\0\x08\x1b\x85"))
    return page.put(random.choice(page.gaps_in({"head", "html"} if place == "head" else {"tbody", "tr"})), char)


@kind
def wrong_charset_label(page, random):
    label = random.choice(list(re.finditer(r"(?i)<meta[^>]*charset=[\"']?(utf-8)", page.text))[:1])
    wrong = random.choice(["iso-8859-1", "windows-1252", "shift_jis", "gb2312", "euc-kr", "windows-1251", "big5"])
    text, at = page.put(label.start(1), wrong, end=label.end(1))
    return text.replace("</body>", "<p>Déjà vu – 天気</p></body>"), at


@kind
def quirks_mode(page, random):
    doctype = re.search(r"(?i)<!doctype[^>]*>\s*", page.text)
    old = '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">\n'
    new = random.choice(["", old, "<!DOCTYPE html5>\n", "<!DOCTYPE>\n", "<doctype html>\n", "<!DOCTPYE html>\n"])
    return page.put(doctype.start(), new, end=doctype.end())
