"""Each way of not being well-formed has a code, a place and a sentence."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.parser.xml.codes import XmlErrorCode

pytestmark = pytest.mark.filterwarnings("ignore:The entity")

# The code, markup with that one mistake at the ^, and what the message must name.
CASES = [
    ("invalid-character", "<a>^\0</a>", "U+0000"),
    ("invalid-name", '<a ^1b="c"/>', "1b"),
    ("bare-less-than-sign", "<a>1 ^< 2</a>", "&lt;"),
    ("cdata-end-in-text", "<a>x^]]></a>", "]]&gt;"),
    ("eof-in-tag", "<a/><B c='^", "<B>"),
    ("missing-end-tag-name", "<a></^></a>", "ignored"),
    ("end-tag-with-attributes", "<A></A b='c'^>", "</A>"),
    ("end-tag-with-trailing-solidus", "<A></A/^>", "</A>"),
    ("unexpected-solidus-in-tag", "<A^/ ></A>", "<A>"),
    ("duplicate-attribute", "<a K='1' k='2' ^K='3'/>", "attribute K"),
    ("missing-attribute-value", "<a checked^ />", "checked"),
    ("missing-attribute-value", "<a b=^/>", "attribute b"),
    ("missing-whitespace-between-attributes", "<a b='1'^c='2'/>", "of b"),
    ("unquoted-attribute-value", "<a b=^c/>", "of b"),
    ("less-than-sign-in-attribute-value", "<a b='^<'/>", "of b"),
    ("bare-ampersand", "<a>?b=1^&copy=2</a>", "&amp;"),
    ("undeclared-entity", "<a b='^&nbsp;'/>", "&nbsp;"),
    ("undeclared-entity", "<!DOCTYPE a [<!-- <!ENTITY é 'x'> -->]><a>^&é;</a>", "&é;"),
    ("undeclared-entity", "<?xml version='1.0' standalone='yes'?><!DOCTYPE a SYSTEM 'b'><a>^&c;</a>", "&c;"),
    ("invalid-character-reference", "<a>^&#1;</a>", "&#1;"),
    ("missing-semicolon-after-character-reference", "<a>^&#65 </a>", "&#65"),
    ("upper-case-character-reference", "<a>^&#X41;</a>", "&#X41;"),
    ("incorrectly-opened-comment", "<a><!^[cdata[]]></a>", "[CDATA["),
    ("double-hyphen-in-comment", "<a/><!-- b ^--->", "--"),
    ("eof-in-comment", "<a/><!-- b^", "-->"),
    ("missing-processing-instruction-target", "<a/><?^ b?>", "<?"),
    ("unclosed-processing-instruction", "<?b c^><a/>", "<?b"),
    ("malformed-doctype", "<!^doctype a><a/>", "DOCTYPE"),
    ("malformed-doctype", "<!DOCTYPE a PUBLIC 'b'^><a/>", "system identifier"),
    ("malformed-doctype", "<!DOCTYPE a [] ^b><a/>", '"b"'),
    ("unexpected-end-tag", "<Box>^</box></Box>", "<Box>"),
    ("unclosed-element", "<a>\n <b>^</a>", "<b> at 2:2 has no end tag before </a>"),
    ("missing-root-element", "<!---->^", "no element"),
    ("second-root-element", "<a/>^<b><c/></b>", "<b> comes after the root element <a>"),
    ("text-outside-root", "<a/>\n^b &amp; c", '"b"'),
    ("text-outside-root", "<a/>^<![CDATA[]]>", "CDATA"),
    ("misplaced-doctype", "<a/>^<!DOCTYPE a>", "before"),
    ("misplaced-declaration", "\n^<?xml version='1.0'?><a/>", "first"),
    ("malformed-declaration", "^<?xml encoding='utf-8'?><a/>", "version"),
    ("reserved-processing-instruction-target", "^<?XML version='1.0'?><a/>", "<?XML"),
    ("unbound-prefix", "<a><b xmlns:p='1'/>^<p:c/></a>", "xmlns:p"),
    ("unbound-prefix", "^<a p:b='1'/>", "p:b"),
    ("empty-namespace", "^<a xmlns:p=''/>", "xmlns:p"),
    ("reserved-namespace", "^<a xmlns:xml='1'/>", "xmlns:xml"),
    ("duplicate-namespaced-attribute", "^<a xmlns:p='1' xmlns:q='1' p:b='' q:b=''/>", "q:b and p:b"),
]
# These leave an element open or the document empty, which is a second error.
AT_THE_END = [("eof-in-cdata", "<a><![CDATA[b^", "]]>"), ("eof-in-doctype", "<!DOCTYPE a [<!ENTITY b ']>^", "]")]


@pytest.mark.parametrize(("code", "marked", "named"), CASES + AT_THE_END)
def test_a_mistake_is_reported_once_and_in_its_place(code, marked, named):
    error, *others = jsoup.parse_xml(marked.replace("^", "")).errors
    assert (error.code, error.offset) == (code, marked.index("^"))
    assert named in error.message
    assert len(others) == ((code, marked, named) in AT_THE_END)


def test_every_code_has_a_case_above():
    codes = {member.code for family in XmlErrorCode.__subclasses__() for member in family}
    assert codes == {case[0] for case in CASES + AT_THE_END}


@pytest.mark.parametrize(
    "markup",
    [
        "<?xml version='1.0' encoding=\"UTF-8\" standalone='no' ?>\n<!-- a --><?xml-stylesheet b?>\n<c/>\n<?d?>",
        "<!DOCTYPE a [<!ENTITY b 'c'>]><a d='&b;'>&b;</a>",
        "<!DOCTYPE a [<!ENTITY % b SYSTEM 'c'> %b;]><a>&d;</a>",
        "<!DOCTYPE html PUBLIC '-//W3C//DTD XHTML 1.1//EN' 'a>b.dtd'><html>&nbsp;</html>",
        "<a xml:lang='cy' xmlns:xml='http://www.w3.org/XML/1998/namespace'>\x85\ufdd0&#x80;&#xD;</a\n>",
    ],
)
def test_well_formed_xml_has_no_errors(markup):
    assert jsoup.parse_xml(markup).errors == []
