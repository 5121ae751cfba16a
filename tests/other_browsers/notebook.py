"""A new notebook of two cells, open in JupyterLab in a `Window`."""

import operator
import uuid
import warnings

from tests.browser.lab import write_notebook
from tests.other_browsers.programs import wait_for
from tests.other_browsers.table import Table

START_SECONDS = 75

_PANEL = "jupyterapp.shell.currentWidget"
# The kernel is asked, since its status stays "unknown" until it has been given something to do.
_OBSTACLE = f"""async () => {{
    const dialog = document.querySelector(".jp-Dialog");
    if (dialog) return `a dialog says: ${{dialog.textContent}}`;
    if (!window.jupyterapp || document.getElementById("jupyterlab-splash")) return "it is loading";
    const kernel = {_PANEL}?.sessionContext?.session?.kernel;
    if (!kernel) return `there is no kernel for ${{{_PANEL}?.title.label}}`;
    const {{ connectionStatus }} = kernel;
    if (connectionStatus !== "connected") return `the kernel is ${{connectionStatus}}`;
    const answer = kernel.requestExecute({{ code: "", silent: true }}).done;
    const silence = new Promise((resolve) => setTimeout(resolve, 5000));
    return Promise.race([
        answer.then(() => null, String),
        silence.then(() => `the kernel is ${{kernel.status}} and does not answer`),
    ]);
}}"""
_RUN = f"""async (source) => {{
    const notebook = {_PANEL}.content;
    const cell = notebook.model.cells.get(0);
    cell.sharedModel.setSource(source);
    notebook.activeCellIndex = 0;
    await jupyterapp.commands.execute("notebook:run-cell");
    return cell.outputs.toJSON().flatMap((output) => output.traceback ?? []);
}}"""


class Notebook:
    def __init__(self, window, address, folder):
        self.window = window
        # None of the package has run yet, so a second try hides no fault of the table's.
        if obstacle := self._open(address, folder):
            warnings.warn(f"JupyterLab is opened again, as {obstacle}", stacklevel=1)
            obstacle = self._open(address, folder)
        assert not obstacle, f"JupyterLab did not start: {obstacle}\n{window.errors()}"
        window.evaluate("() => jupyterapp.shell.collapseLeft()")
        self.run("from spider_widget import Game, Position, SpiderWidget")

    def _open(self, address, folder):
        """What keeps a new notebook from being ready, if anything does."""
        name = uuid.uuid4().hex[:8]
        write_notebook(folder / f"{name}.ipynb", "", "")
        self.window.visit(f"{address}/lab/workspaces/{name}/tree/{name}.ipynb")
        return wait_for(lambda: self.window.evaluate(_OBSTACLE), operator.not_, START_SECONDS)

    def reset(self, home):
        """With no table open, and saves in `home`."""
        self.run(
            "import os, ipywidgets\n"
            "ipywidgets.Widget.close_all()\n"
            f"os.environ['SPIDER_WIDGET_HOME'] = {str(home)!r}"
        )

    def run(self, source):
        """In the first cell, in place of what was there."""
        failures = self.window.evaluate(_RUN, source)
        assert not failures, "\n".join(failures)

    def show(self, source):
        """Run code whose output is a table."""
        self.run(source)
        return Table(self.window)

    def cell_count(self):
        return self.window.evaluate(f"() => {_PANEL}.content.model.cells.length")
