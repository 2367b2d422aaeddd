"""The package, installed as the manual says into a project that has no settings for its bundler."""

import re
import shutil
import subprocess
from pathlib import Path

import browser

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "tests/web/bundled"


class BundlerTest(browser.PageTest):
    def install(self, *bundler: str) -> Path:
        project = self.folder / self._testMethodName
        shutil.copytree(PAGE, project)
        (project / "package.json").write_text('{"type": "module"}')
        self.run_in(project, "npm", "install", "--install-links", "--ignore-scripts", "--no-audit", "--prefer-offline",
                    str(ROOT / "build/wasm"), *bundler)
        return project

    def run_in(self, project: Path, *words: str) -> None:
        run = subprocess.run(words, cwd=project, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(run.returncode, 0, run.stdout)

    def assert_plays(self, address: str) -> None:
        self.browser.get(address)
        self.wait_for("window.outcome")
        self.assertEqual(self.js("return outcome"), "the same")

    def assert_plays_from_vite(self, project: Path) -> None:
        server = self.enterContext(subprocess.Popen(["node_modules/.bin/vite", "--host", "127.0.0.1"], cwd=project,
                                                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        self.addCleanup(server.kill)
        plain_lines = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout)
        self.assert_plays(next(found[0] for line in plain_lines if (found := re.search(r"http://127\S+", line))))

    def check_vite(self, version: str) -> None:
        project = self.install(f"vite@{version}")
        with self.subTest("dev"):
            self.assert_plays_from_vite(project)
        with self.subTest("build"):
            self.run_in(project, "node_modules/.bin/vite", "build", "--base", "./")
            self.assert_plays(f"{self.address}{project.name}/dist/index.html")

    def test_vite_6(self) -> None:
        self.check_vite("6.4.6")

    def test_vite_7(self) -> None:
        self.check_vite("7.3.8")

    def test_webpack(self) -> None:
        project = self.install("webpack@5.114.5", "webpack-cli@6.0.0")
        for mode in ("development", "production"):
            with self.subTest(mode):
                self.run_in(project, "node_modules/.bin/webpack", "./main.js", "--mode", mode, "--output-path", mode,
                            "--fail-on-warnings", "--no-performance")
                shutil.copy(PAGE / "index.html", project / mode)
                self.assert_plays(f"{self.address}{project.name}/{mode}/index.html")
