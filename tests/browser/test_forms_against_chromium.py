"""`form_data()` beside the `FormData` of the same page, loaded in Chromium."""

import jsoup_nb as jsoup

VALUES = {
    "text": ["a\nb", " a "],
    "hidden": ["a\nb"],
    "url": [" http://a/ "],
    "email multiple": [" a@b , c@d"],
    "number": ["1e3", ".5", "1.", " 1", "x"],
    "color": ["", "#ABCDEF", "#abc"],
    "range": ["", "200", "7.5", "x"],
    "range min=1 max=10 step=4": ["", "10", "2"],
    "range min=0 max=1 step=0.1": ["0.25"],
    "date": ["2023-02-29", "2024-02-29", "0000-01-01", "24-1-1"],
    "month": ["2024-13", "2024-12"],
    "week": ["2020-W53", "2021-W53"],
    "time": ["23:59:01.5", "24:00"],
    "datetime-local": ["2024-01-02 03:04:00", "2024-01-02T03:04:10.500", "2024-01-02"],
    "file": [""],
    "unknown": ["x"],
}
FORMS = [
    "<form>" + "".join(f"<input name=n type={kind} value='{each}'>" for kind in VALUES for each in VALUES[kind]),
    "<table><form><tr><td><input name=a value=1></td></tr></form></table><input name=b value=2>",
    "<div><form></div><input name=a value=1>",
    "<form><div></form><input name=a value=1></div><input name=b value=2>",
    "<input form=f name=a><form id=f><input form=g name=b><input name=c></form><form id=g><input form=f name=d>",
    "<p id=f><form id=f><input form=f name=a><input form='' name=b></form>",
    "<form><fieldset disabled><input name=a><legend><input name=b></legend><legend><input name=c></legend>"
    "<fieldset><legend><input name=d></legend></fieldset></fieldset><input name=e>",
    "<form><input type=radio name=r value=1 checked><input type=radio name=r checked><input type=radio name=s>",
    "<form><select name=a><option disabled>0<optgroup disabled><option>1</optgroup><option> 2\n  b </select>"
    "<select name=b size=3><option>1</select><select name=c><option selected>1<option selected>2</select>"
    "<select name=d multiple><option>1</select><select name=e><option selected disabled>1<option>2</select>",
    "<form><textarea name=t>\n a\r\nb </textarea><input type=hidden name=_charset_><input type=reset name=r>",
    "<form dir=rtl><input name=a dirname=d><input name=b dirname=e dir=auto value=abc><template><input name=c>",
    "<form><input name=a><button id=go name=b value=1></button><input type=submit name=c><input name=d>",
    "<form><input type=image id=go name=m><svg><input name=x /></svg>",
]
SUBMITTED = """() => [...document.forms].map(form =>
    [...new FormData(form, form.querySelector('#go'))].map(([name, value]) => [name, value.name ?? value]))"""


def test_form_data_is_what_chromium_submits(page):
    for markup in FORMS:
        page.set_content(markup)
        ours = [form.form_data(form.select_first("#go")) for form in jsoup.parse(markup).forms]
        assert [list(map(list, data)) for data in ours] == page.evaluate(SUBMITTED), markup


def test_a_form_is_filled_in_through_val():
    form = jsoup.parse("<form><input name=a><textarea name=b></textarea><select name=c><option>1<option>2").forms[0]
    form.elements.val = "2"
    assert form.form_data() == [("a", "2"), ("b", "2"), ("c", "2")]
