"""The trees that XML makes."""

import pickle
import random
from xml.etree import ElementTree
from xml.etree.ElementTree import canonicalize

import pytest

import jsoup_nb as jsoup
from jsoup_nb.dom.leaves import CDataNode, XmlDeclaration
from jsoup_nb.dom.parsing import parse_for_edit
from tests.helpers import first, nodes_of, written

XHTML = "http://www.w3.org/1999/xhtml"


def namespaces(root):
    elements = [node for node in nodes_of(root)[1:] if isinstance(node, jsoup.Element)]
    return [(element.tag_name, element.tag.namespace) for element in elements]


def content(markup):
    return [(node.node_name, node.data) for node in jsoup.parse_xml(markup).children[0].child_nodes]


@pytest.mark.parametrize(
    "markup",
    [
        '<_a _b="1"><:c /><é名 名称="书">一</é名><𐐀 /></_a>',
        "<r><e></e><e /></r>",
        "<r><?target?><?pi a > b ? c <?d?></r>",
        '<!DOCTYPE r [<!ENTITY a "]>"> <!-- it\'s ]> --> <?p ]>?>\n<!ELEMENT r ANY>]><r />',
        "<r><![CDATA[]]><![CDATA[a]]]>b<![CDATA[<c>]]></r>",
        "<r><!-->--></r>",
    ],
)
def test_well_formed_markup_comes_back_as_written(markup):
    document = jsoup.parse_xml(markup)
    assert (document.outer_html, document.errors) == (markup, [])


@pytest.mark.parametrize(
    ("markup", "repaired"),
    [
        ("<t n=5 w=a/b/>", '<t n="5" w="a/b" />'),
        ("<t a b=>x</t>", '<t a="" b="">x</t>'),
        ("<t a='1'b='<'/>", '<t a="1" b="&lt;" />'),
        ("<t>?a=1&copy=2&amp</t>", "<t>?a=1&amp;copy=2&amp;amp</t>"),
        ('<?xml version="1.0"><t><?p?></t>', '<?xml version="1.0"?><t><?p?></t>'),
        ("<t><?p q>x</t>", "<t><?p q?>x</t>"),
        ("<t><![CDATA[x</t>", "<t><![CDATA[x</t>]]></t>"),
        ("<t><!ELEMENT x></>1<2</t>", "<t><!--ELEMENT x-->1&lt;2</t>"),
        ("<!doctype T system 'a'junk [x]><T/>", '<!DOCTYPE T SYSTEM "a" [x]><T />'),
        ("<a><a><b></a>x</a >y", "<a><a><b></b></a>x</a>y"),
    ],
)
def test_mistakes_are_repaired(markup, repaired):
    document = jsoup.parse_xml(markup)
    assert document.outer_html == repaired
    assert document.errors


def test_no_html_name_is_special():
    document = jsoup.parse_xml(
        f'<form xmlns="{XHTML}"><script>a<b/></script><template><i/></template><pre>\n</pre></form>'
    )
    assert {type(node) for node in nodes_of(document)[1:]} == {jsoup.Element, jsoup.TextNode}
    assert first(document, "i").parent.tag_name == "template"
    assert first(document, "pre").child_nodes[0].data == "\n"


def test_kinds_of_node_and_their_places():
    markup = '<?xml  version="1.0" ?>\r\n<!DOCTYPE R PUBLIC "p" "s" [ ]><R><![CDATA[x]]></R><?go  a ?>'
    declaration, _, doctype, root, instruction = jsoup.parse_xml(markup).child_nodes
    assert (type(declaration), declaration.data) == (XmlDeclaration, 'version="1.0" ')
    assert (doctype.name, doctype.public_id, doctype.system_id, doctype.internal_subset) == ("R", "p", "s", " ")
    assert (type(instruction), instruction.target, instruction.data) == (jsoup.ProcessingInstruction, "go", "a ")
    assert (type(root.child_nodes[0]), written(root.child_nodes[0], markup)) == (CDataNode, "<![CDATA[x]]>")


def test_text_is_joined_but_not_into_cdata():
    assert content("<t>a&lt;b<![CDATA[c]]>d&#101;</t>") == [("#text", "a<b"), ("#cdata", "c"), ("#text", "de")]


def test_numbers_mean_unicode_and_not_windows_1252():
    assert content(f"<t>&#150;&#13;&#0;&#xD800;&#{'9' * 5000};</t>") == [("#text", "\x96\r" + "\ufffd" * 3)]


def test_an_entity_is_expanded_only_on_request_and_never_loaded(tmp_path):
    (tmp_path / "secret").write_text("loaded")
    subset = f"""<!ENTITY a "x"><!ENTITY b "&a;&a;"><!ENTITY file SYSTEM "{(tmp_path / "secret").as_uri()}">
        <!ENTITY part "Chapter"><!ENTITY nbsp "&#160;">"""
    markup = f"<!DOCTYPE t [{subset}]><t>&b;&file;&part;&nbsp;</t>"
    with pytest.warns(UserWarning, match="&b; is kept as text.*expand_entities=True"):
        assert content(markup) == [("#text", "&b;&file;&part;\xa0")]
    with pytest.warns(UserWarning, match="&file; is kept as text.*never loaded"):
        assert jsoup.parse_xml(markup, expand_entities=True).child(0).text == "xx&file;Chapter"


def test_what_only_looks_like_an_entity_or_a_comment_in_a_value_is_neither():
    doc = jsoup.parse_xml('<!DOCTYPE r SYSTEM "r.dtd"><r href="?a=1&b=2;c" onclick="a&&go();"/>')
    assert doc.select_first("r").attr("href") == "?a=1&b=2;c"
    for value in ("<?", "<!--", "<![CDATA["):
        markup = f'<!DOCTYPE r [<!ENTITY a "x">]><r b="{value}">&a;</r>'
        assert jsoup.parse_xml(markup, expand_entities=True).text == "x"


def test_expanded_entities_are_saved_as_what_they_mean(tmp_path):
    markup = """<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<!DOCTYPE r [<!ENTITY ns "urn:a"><!ENTITY no "">
        <!ENTITY firm 'Café "A" &amp; B&apos;s'><!ENTITY firm "later"><!ENTITY lt "&#38;#60;">
        <!ENTITY less "&#38;#x3c;&#13;"><!ENTITY sign "&#60;b by='&firm;'>&firm;</b>">]>
        <r xmlns="&ns;" a="&firm;">&sign;&no;&less;&lt;&amp;firm;<![CDATA[&firm;]]><!--&firm;--><?p &firm;?></r>"""
    (tmp_path / "a.xml").write_bytes(markup.encode("latin-1"))
    document = jsoup.parse_xml(tmp_path / "a.xml", expand_entities=True, base_uri="https://a.test/")
    assert (document.errors, document.encoding, document.base_uri) == ([], "windows-1252", "https://a.test/")
    assert canonicalize(document.outer_html, with_comments=True) == canonicalize(markup, with_comments=True)
    assert pickle.loads(pickle.dumps(document)).dump() == jsoup.trace(document).document.dump() == document.dump()
    assert jsoup.parse_xml("<r>&a;</r>", expand_entities=True).text == "&a;"


@pytest.mark.parametrize(
    ("subset", "message"),
    [
        ("<!ENTITY e9 ''>" + "".join(f"<!ENTITY e{n} '{f'&e{n + 1};' * 10}'>" for n in range(9)), "Limits.size"),
        (f"<!ENTITY e0 '{'&e1;' * 2000}'><!ENTITY e1 '{'a' * 2000}'>", "Limits.size"),
        ("<!ENTITY e0 '&e1;'><!ENTITY e1 '&e0;'>", "refers to itself"),
    ],
    ids=["deep", "wide", "endless"],
)
def test_entities_that_multiply_are_refused(subset, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        jsoup.parse_xml(f"<!DOCTYPE r [{subset}]><r>&e0;</r>", expand_entities=True)


def test_each_element_has_the_namespace_in_force():
    markup = """<a xmlns="1" xmlns:p="2"><p:b xmlns:p="3"/><p:c><d xmlns=""><e/></d><f/></p:c>
        <g xmlns="4"><q:h/></a><p:i/><xml:j/>"""
    assert namespaces(jsoup.parse_xml(markup)) == [
        *[("a", "1"), ("p:b", "3"), ("p:c", "2"), ("d", ""), ("e", ""), ("f", "1"), ("g", "4"), ("q:h", "")],
        *[("p:i", ""), ("xml:j", "http://www.w3.org/XML/1998/namespace")],
    ]


def test_a_fragment_has_the_namespaces_of_its_context_and_needs_no_root():
    context = first(jsoup.parse_xml('<a xmlns="1" xmlns:p="0"><p:B xmlns:p="2"/></a>'), "p:B")
    fragment = jsoup.Parser.xml().parse_fragment("x<C/><p:d/>", context)
    assert (namespaces(fragment), fragment.errors) == ([("C", "1"), ("p:d", "2")], [])
    assert jsoup.Parser.xml().parse_fragment("<Td>x", "_y").outer_html == "<Td>x</Td>"
    with pytest.raises(jsoup.JsoupError, match="name"):
        jsoup.Parser.xml().parse_fragment("x", "svg path")


def test_an_edit_is_parsed_by_the_rules_of_its_element():
    element = first(jsoup.parse_xml('<a xmlns:p="1"><p:b/></a>'), "p:b")
    element.remove()
    fragment = parse_for_edit("\ufeff<p:C/>", element)
    assert (fragment.child_nodes[0].data, namespaces(fragment)) == ("\ufeff", [("p:C", "1")])
    assert parse_for_edit("<TD>page.html", first(jsoup.parse("<table><tr>"), "tr")).html == "<td>page.html</td>"


def test_html_can_be_parsed_in_an_xml_element():
    assert jsoup.parse_fragment("<X>y", jsoup.parse_xml("<a/>").children[0]).outer_html == "<x>y</x>"


def test_a_parser_stays_xml():
    parser = pickle.loads(pickle.dumps(jsoup.Parser.xml(max_errors=1)))
    assert parser == jsoup.Parser.xml(max_errors=1) != jsoup.Parser.html(max_errors=1)
    document = parser.parse("<A><B><C>")
    assert (document.outer_html, len(document.errors), document.errors.omitted) == ("<A><B><C></C></B></A>", 1, 2)


DECLARED = '<?xml version="1.0" encoding="{}"?><t>é</t>'


@pytest.mark.parametrize(
    ("data", "given", "encoding"),
    [
        ("<t>é</t>".encode(), None, "utf-8"),
        ('<t>é<meta charset="koi8-r"/></t>'.encode(), None, "utf-8"),
        (DECLARED.format("ISO-8859-2").encode("iso-8859-2"), None, "iso-8859-2"),
        (b"\n " + DECLARED.format("ISO-8859-2").encode("iso-8859-2"), None, "iso-8859-2"),
        (DECLARED.format("koi8-r").encode("cp1252"), "latin1", "windows-1252"),
        (DECLARED.format("koi8-r").encode("utf-8-sig"), "latin1", "utf-8"),
        (DECLARED.format("UTF-16").encode("utf-16-be"), None, "utf-16be"),
        (DECLARED.format("UTF-16").encode("utf-16-le"), None, "utf-16le"),
        (DECLARED.format("UTF-16").encode(), None, "utf-8"),
        (DECLARED.format("nonsense").encode(), None, "utf-8"),
    ],
)
def test_the_encoding_of_bytes(data, given, encoding):
    document = jsoup.parse_xml(data, encoding=given)
    assert document.encoding == encoding
    assert document.children[0].child_nodes[0].data == "é"


@pytest.mark.parametrize("limit", ["size", "depth", "nodes"])
def test_limits_apply(limit):
    with pytest.raises(jsoup.LimitError, match=f"Limits.{limit}"):
        jsoup.parse_xml("<a><a><a>", limits=jsoup.Limits(**{limit: 2}))


def test_stray_end_tags_under_the_deepest_stack():
    document = jsoup.parse_xml('<p:a xmlns:p="1">' * 20_000 + "</b>" * 20_000 + "</p:a>")
    assert document.outer_html.count("</p:a>") == 20_000
    assert len(document.errors) + document.errors.omitted == 39_999


def well_formed(chance, depth=0):
    name = chance.choice(["a", "A", "_b", "p:c", "q:c", "é-1.x", "script", "br"])
    values = ["", "x > y", "&lt;&#9;&#x1F680;", "é", "&quot;&apos;", "a=b/"]
    declared = {prefix: f"urn:{chance.randrange(3)}" for prefix in ["xmlns", "xmlns:p", "xmlns:q"]}
    attributes = {name: value for name, value in declared.items() if depth == 0 or chance.random() < 0.2}
    attributes |= {
        name: chance.choice(values) for name in chance.sample(["k", "K", "_", "名"], chance.randrange(3))
    }
    quote, equals = chance.choice("\"'"), chance.choice(["=", "=", " =\n"])
    tag = name + "".join(f" {name}{equals}{quote}{value}{quote}" for name, value in attributes.items())
    if depth > 3 or chance.random() < 0.2:
        return f"<{tag}{chance.choice(['', ' '])}/>"
    leaves = ["text", " \r\n", "]] >", "&amp;&#150;", "<![CDATA[<&]]]>", "<!-- <a> - -->", "<?p a>b?>", "<?p?>"]
    inside = [chance.choice([*leaves, None, None, None, None]) for _ in range(chance.randrange(6))]
    return f"<{tag}>{''.join(leaf or well_formed(chance, depth + 1) for leaf in inside)}</{name}>"


def as_etree_sees_it(element):
    attributes = {name: value for name, value in element.attributes.items() if not name.startswith("xmlns")}
    parts = [""]
    for child in element.child_nodes:
        if isinstance(child, jsoup.Element):
            parts += as_etree_sees_it(child), ""
        elif isinstance(child, jsoup.TextNode):
            parts[-1] += child.data
    return f"{{{element.tag.namespace}}}{element.tag_name.split(':')[-1]}", attributes, parts


def from_etree(element):
    parts = [part for child in element for part in (from_etree(child), child.tail or "")]
    return element.tag, element.attrib, [element.text or "", *parts]


def test_well_formed_documents_agree_with_etree():
    chance = random.Random(1)
    for _ in range(300):
        markup = well_formed(chance)
        document = jsoup.parse_xml(markup)
        assert document.errors == [], markup
        assert as_etree_sees_it(document.children[0]) == from_etree(ElementTree.fromstring(markup)), markup


def test_a_damaged_document_has_errors_just_when_etree_refuses_it():
    chance = random.Random(2)
    refused = 0
    for _ in range(1500):
        markup = well_formed(chance)
        at = chance.randrange(len(markup))
        markup = markup[:at] + chance.choice(["", *"<>&\"'/=- !?]x\x01"]) + markup[at + chance.randrange(2) :]
        try:
            ElementTree.fromstring(markup)
        except ElementTree.ParseError:
            refused += 1
            # A colon out of place is against the namespaces standard only, and we take it as part of the name.
            assert jsoup.parse_xml(markup).errors or has_odd_colon(markup), markup
        else:
            assert jsoup.parse_xml(markup).errors == [], markup
    assert 300 < refused < 1400


def has_odd_colon(markup):
    elements = [node for node in nodes_of(jsoup.parse_xml(markup))[1:] if isinstance(node, jsoup.Element)]
    names = [name for element in elements for name in (element.tag_name, *element.attributes)]
    return any(
        name.count(":") > 1 or not all(part[:1].isidentifier() for part in name.split(":")) for name in names
    )
