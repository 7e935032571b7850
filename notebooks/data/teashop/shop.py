from pathlib import Path

import flask

app = flask.Flask(__name__, root_path=Path(__file__).absolute().parent)
app.config["TEMPLATES_AUTO_RELOAD"] = True
PRICES = {"Sencha": "4.50", "Assam": "3.20"}


@app.get("/<name>")
def tea(name):
    return flask.render_template("tea.html", name=name, price=PRICES[name])
