"""Made-up templates in each language, well formed or with a few mistakes, for the real engines to judge."""

import random
from itertools import product
from typing import NamedTuple

FLAGS = "a", "b", "c"
# The ways in which a template is rendered: each flag either way, and a list of up to two items
CONTEXTS = [
    {**dict(zip(FLAGS, flags, strict=True)), "xs": [1, 2][:count]}
    for *flags, count in product(*[(False, True)] * len(FLAGS), range(3))
]
_NAMES = "div", "div", "section", "span", "em"


class Syntax(NamedTuple):
    """In each form, ? stands for a condition or a variable."""

    ending: str
    choice: str  # if, else if, else and end, with | between them
    loop: str  # its beginning and its end
    skip: str  # to the loop's next turn
    variable: str
    logic: tuple[str, str, str]  # and, or, not
    inert: tuple[str, ...]  # comments, strings and the like, none of which writes a tag


_WORDS = "? and ?", "? or ?", "not ?"
_SIGNS = "? && ?", "? || ?", "!(?)"
_CHOICE, _LOOP = "{% if ? %}|{% elif ? %}|{% else %}|{% endif %}", "{% for x in xs %}|{% endfor %}"
_JINJA_INERT = "{# <div>\n{% if %} #}", '{% set s = "%} </div>" %}', "{% if '}}<b>' == a %}{% endif %}", "{{ a }}"
_JINJA = Syntax(
    ".jinja", _CHOICE, _LOOP, "{% continue %}", "?", _WORDS, (*_JINJA_INERT, "{% raw %}{% if{% endraw %}")
)
SYNTAXES = {
    "jinja": _JINJA,
    "nunjucks": _JINJA._replace(ending=".njk", skip="", inert=_JINJA_INERT),
    "twig": _JINJA._replace(ending=".twig", choice=_CHOICE.replace("elif", "elseif"), skip="", inert=_JINJA_INERT),
    "django": _JINJA._replace(
        ending=".djhtml",
        skip="",
        inert=(
            "{# <div> #}",
            "{#\n",
            "{% comment %}\n</div>{% if %}{% endcomment %}",
            "{% filter force_escape %}</div>{% endfilter %}",
            '{% if a == "<div>" %}{% endif %}',
        ),
    ),
    "liquid": _JINJA._replace(
        ending=".liquid",
        choice=_CHOICE.replace("elif", "elsif"),
        logic=("? and ?", "? or ?", "? == false"),
        inert=("{% comment %}<div>{% endcomment %}", "{% # </div> %}", "{% assign s = '<div>' %}", "{# "),
    ),
    "erb": Syntax(
        ".erb",
        "<% if ? %>|<% elsif ? %>|<% else %>|<% end %>",
        "<% xs.each do |x| %>|<% end %>",
        "<% next %>",
        "?",
        _SIGNS,
        (
            "<%# <div> end %>",
            "<%= (1..2).end %>",
            '<% s = "end #{1} do" if a %>',
            "<%\n=begin\n%></div><%\n=end\n%>",
            "<%= {if: 1}[:if] %>",
            "<% s = if a then 1 else 2 end %>",
            "<% s = 'x' =~ /\\{ do/ %>",
        ),
    ),
    "ejs": Syntax(
        ".ejs",
        "<% if (?) { %>|<% } else if (?) { %>|<% } else { %>|<% } %>",
        "<% for (const x of xs) { %>|<% } %>",
        "<% continue %>",
        "?",
        _SIGNS,
        (
            "<%# <div> } %>",
            "<% /}\\//.test('{') %>",
            "<% /* %></div><% */ %>",
            "<%= `}${1}` %>",
            "<%= ({if: 1}).if %>",
        ),
    ),
    "handlebars": Syntax(
        ".hbs",
        "{{#if ?}}|{{else if ?}}|{{else}}|{{/if}}",
        "{{#each @root.xs}}|{{/each}}",
        "",
        "@root.?",
        ("(and ? ?)", "(or ? ?)", "(not ?)"),
        ("{{! <div> }}", "{{!-- </div> }} --~}}", "\\{{#if a}} ", '{{not "}}<div>"}}'),
    ),
    "go": Syntax(
        ".gohtml",
        "{{ if ? }}|{{ else if ? }}|{{ else }}|{{ end }}",
        "{{ range $.xs }}|{{ end }}",
        "{{ continue }}",
        "$.?",
        ("(and ? ?)", "(or ? ?)", "(not ?)"),
        ("{{/* <div>{{ end }} */}}", "{{- /* </div> */ -}}", "{{ $s := `\n}}</div>` }}", '{{ len "}}<div>" }}'),
    ),
    "php": Syntax(
        ".php",
        "<?php if (?): ?>|<?php elseif (?): ?>|<?php else: ?>|<?php endif ?>",
        "<?php foreach ($xs as $x) { ?>|<?php } ?>",
        "<?php continue; ?>",
        "$?",
        _SIGNS,
        (
            "<?php /* ?><div> */ ?>",
            "<?php // } <div> ?>",
            "<?php $for = '?></div>'; echo $a ? strlen($for) : 0 ?>",
            "<?php $s = <<<E\n?> }\nE; ?>",
        ),
    ),
}


class _Writer:
    def __init__(self, syntax: Syntax, chance: random.Random) -> None:
        self._syntax, self._chance = syntax, chance
        self._if, self._elif, self._else, self._end = syntax.choice.split("|")
        self._for, self._endfor = syntax.loop.rsplit("|", 1)

    def content(self, depth: int) -> list[str]:
        """Pieces, each a tag, a text or some code. Every rendering of them is well formed."""
        return [piece for _ in range(self._chance.randint(1, 2)) for piece in self._part(depth)]

    def _part(self, depth: int) -> list[str]:
        chance, syntax = self._chance, self._syntax
        if depth <= 0 or chance.random() < 0.15:
            return [chance.choice(("text", *syntax.inert))]
        name, other = chance.choice(_NAMES), chance.choice(_NAMES)
        start, end, other_start, other_end = f"<{name}>", f"</{name}>", f"<{other} id=o>", f"</{other}>"
        test, flag = self._condition(), self._flag()
        when, unless, when_flag = (_filled(self._if, each) for each in (test, _filled(syntax.logic[2], flag), flag))
        otherwise, done, inner = self._else, self._end, self.content(depth - 1)
        crossed_ends = when, other_end, end, otherwise, end, other_end, done
        forms = [
            [start, *inner, end],
            [start, *inner, end],
            [when, *inner, done],
            [when, *inner, _filled(self._elif, self._condition()), "text", otherwise, start, end, done],
            [when, f"<{name} class=x>", otherwise, start, done, *inner, end],
            [start, *inner, when, "text", end, otherwise, end, done],
            [when, start, done, *inner, when, end, done],
            [when_flag, start, otherwise, other_start, done, *inner, unless, other_end, otherwise, end, done],
            [when, start, other_start, otherwise, other_start, start, done, *inner, *crossed_ends],
            [start, "text", when, end, start, done, *inner, end],
            [self._for, *inner, self._endfor],
            [self._for, start, *([when, end, syntax.skip, done] if syntax.skip else []), *inner, end, self._endfor],
        ]
        return chance.choice(forms)

    def _flag(self) -> str:
        return _filled(self._syntax.variable, self._chance.choice(FLAGS))

    def _condition(self) -> str:
        """With no brackets, so that each language's own precedence decides."""
        condition = self._flag()
        for _ in range(self._chance.choice((0, 0, 1, 2))):
            operand = self._flag()
            operand = _filled(self._syntax.logic[2], operand) if self._chance.random() < 0.3 else operand
            condition = _filled(self._chance.choice(self._syntax.logic[:2]), operand, condition)
        return condition

    def break_one(self, pieces: list[str]) -> None:
        """The result may still be well formed; only its renderings tell."""
        chance, opener = self._chance, self._if.partition(" ?" if " ?" in self._if else "(?")[0]
        tags = [at for at, piece in enumerate(pieces) if piece.lstrip("</")[:2] in ("di", "se", "sp", "em")]
        tests = [
            at for at, piece in enumerate(pieces) if piece.startswith(opener) and piece not in self._syntax.inert
        ]
        if tests and chance.random() < 0.3:
            pieces[chance.choice(tests)] = _filled(self._if, self._condition())
        elif tags:
            at = chance.choice(tags)
            pieces[at] = chance.choice(("", pieces[at] * 2, f"</{chance.choice(_NAMES)}>"))


def _filled(form: str, *parts: str) -> str:
    """PHP's own question marks stand next to a bracket."""
    first, *rest = form.replace("<?", "<\0").replace("?>", "\0>").split("?")
    return (first + "".join(part + text for part, text in zip(parts, rest, strict=True))).replace("\0", "?")


def template(language: str, seed: int, number: int) -> str:
    chance = random.Random(f"{seed} {number}")
    writer = _Writer(SYNTAXES[language], chance)
    pieces = writer.content(3)
    for _ in range(chance.choice((0, 1, 1, 2))):
        writer.break_one(pieces)
    return "<main>" + chance.choice(("", "\n")).join(pieces) + "</main>"
