"""The scripts that a notebook stores."""

from jsoup_nb.views import assets
from tests import node

TOKENS = """async texts => {
    const { tokenize } = await import("espree");
    return texts.map(text => tokenize(text, {ecmaVersion: "latest", sourceType: "module"}).map(each => each.value));
}"""


def test_squeezing_a_script_changes_no_token():
    texts = [path.read_text("utf-8") for path in assets._WEB.rglob("*.js")]
    squeezed = [assets._squeezed(text) for text in texts]
    assert node.evaluate(TOKENS, squeezed) == node.evaluate(TOKENS, texts)
    assert sum(map(len, squeezed)) < 0.8 * sum(map(len, texts))


def test_a_stored_stepper_has_no_editor():
    live, stored = (assets.script(f"stepper/{name}.js") for name in ("stepper", "stored-copy"))
    assert ("class Editor" in live, "class Editor" in stored) == (True, False)
