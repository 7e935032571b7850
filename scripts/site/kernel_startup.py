"""Run by the course's kernel in the browser, before any cell. It leaves no names among the user's."""


def _start() -> None:
    import json
    from importlib.resources import files

    from IPython import get_ipython
    from IPython.display import display

    from jsoup_nb.in_browser import graphviz_loading

    shell = get_ipython()

    def stored(key: str, _code: str) -> None:
        """Show what this cell gave in an installed Python. Delete this line to try running the cell here."""
        cell = json.loads(files("jsoup_course").joinpath(f"{key.split()[0]}.json").read_bytes())
        shell.ex(cell["imports"])  # later cells may count on them
        for bundle in cell["outputs"]:
            display(bundle, raw=True)

    async def wait_for_graphviz(lines: list[str]) -> list[str]:
        """A cell cannot wait for it, so the kernel does."""
        await graphviz_loading()
        return lines

    shell.register_magic_function(stored, "cell")
    shell.kernel.lite_transform_manager.cleanup_transforms.append(wait_for_graphviz)


_start()
del _start
