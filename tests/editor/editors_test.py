"""What `crosstown new` writes, as the language servers and another validator see it."""

import json
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from jsonschema import Draft7Validator
from language_server import PATIENCE_SECONDS, LanguageServer
from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parents[2]
MISTAKES = [
    "musik: {}", "music: {temp: 90}", "music: {tempo: 900}", "music: {tempo: fast}", "music: {redraw: some}",
    "music: {pads: {sond: glass}}", "mix: {lead: {gian: 3}}", "mix: {gain: {folow: cars, from: 0, to: 1}}",
    "layers: {lead: {sond: glass}}", "layers: {lead: {generator: arpegio}}",
    "layers: {lead: {generator: comp, figure: up}}", "sections: {a: {music: {temp: 90}}}",
    "sounds: {a: [{file: a.wav, rot: C4}]}", "sounds: {a: {recipe: {partial: {}}}}",
    "signals: {a: {phrse: b}}", "parameters: {a: {glid: 2}}", "music: {phrases: {a: {note: C4}}}",
]


def examples_in_manual(language: str) -> dict[str, str]:
    return {f"{page.relative_to(ROOT)} {number}": text
            for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
            for number, text in enumerate(re.findall(f"```{language}\n(.*?)```", page.read_text(), re.DOTALL))}


class InNewFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for starter in ("city", "piece", "game"):
            self.crosstown("new", starter, "--starter", starter)

    def crosstown(self, *words: str) -> str:
        return subprocess.run(["crosstown", *words], cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def start(self, *command: str) -> LanguageServer:
        server = LanguageServer(list(command), self.folder)
        self.addCleanup(server.close)
        return server


class Scenarios(InNewFolder):
    def scenarios(self) -> dict[str, str]:
        files = [*ROOT.glob("scenarios/*.yaml"), *ROOT.glob("golden/*/*.yaml"), *self.folder.glob("*.yaml"),
                 *ROOT.glob("tests/released/0.1/*.yaml")]
        texts = {str(path): path.read_text() for path in files} | examples_in_manual("yaml")
        texts["shown"] = self.crosstown("show", "quest")
        # Golden cases, radar tracks and CI jobs are YAML too.
        other_kind = re.compile("^(scenario|tracks|jobs):", re.MULTILINE)
        texts = {name: text for name, text in texts.items() if not other_kind.search(text)}
        self.assertGreater(len(texts), 30)
        return texts

    def modeline(self) -> str:
        return (self.folder / "city.yaml").read_text().splitlines(keepends=True)[0]

    def test_validator_takes_every_scenario_and_no_mistake(self) -> None:
        schema = json.loads(self.crosstown("schema"))
        Draft7Validator.check_schema(schema)
        validator, yaml = Draft7Validator(schema), YAML(typ="safe", pure=True)
        for name, text in self.scenarios().items():
            with self.subTest(name):
                validator.validate(yaml.load(text))
        for text in MISTAKES:
            self.assertFalse(validator.is_valid(yaml.load(text)), text)

    def test_server_takes_every_scenario_and_no_mistake(self) -> None:
        server = self.start("yaml-language-server", "--stdio")
        for number, text in enumerate(MISTAKES):
            self.assertTrue(server.complaints(f"bad{number}.yaml", self.modeline() + text), text)
        for number, (name, text) in enumerate(self.scenarios().items()):
            with self.subTest(name):
                self.assertEqual(server.complaints(f"good{number}.yaml", self.modeline() + text), [])

    def test_server_completes_and_explains(self) -> None:
        server = self.start("yaml-language-server", "--stdio")
        self.assertEqual(server.complaints("city.yaml", (self.folder / "city.yaml").read_text()), [])
        for text, wanted in [("music:\n  te¦", "tempo_ramp"), ("music:\n  pads:\n    sound: ¦", "kalimba"),
                             ("music:\n  rhythms: ¦", "son clave"), ("base: ¦", "tokyo"),
                             ("layers:\n  lead:\n    generator: ¦", "bassline"),
                             ("layers:\n  lead:\n    generator: arpeggio\n    fi¦", "figure"),
                             ("sections:\n  dawn:\n    mix:\n      pad:\n        re¦", "reverb")]:
            self.assertIn(wanted, server.completions(self.modeline() + text, ".yaml"), text)
        hover = server.hover(self.modeline() + "music:\n  te¦mpo: 90", ".yaml")
        for wanted in ("quarter notes", "from 20 to 300", "The default is 72"):
            self.assertIn(wanted, hover)
        self.assertIn("layer's level", server.hover(self.modeline() + "mix:\n  lead:\n    ga¦in: 1", ".yaml"))


class Scripts(InNewFolder):
    HOOK = "---@type Hooks\nreturn {{\n  on_hour = function(city, music, rng)\n    {}\n  end,\n}}\n"

    def check(self) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["lua-language-server", "--check", ".", "--checklevel", "Warning", *self.own_paths()],
                              cwd=self.folder, capture_output=True, text=True, check=False)

    def own_paths(self) -> list[str]:
        scratch = self.enterContext(tempfile.TemporaryDirectory())
        return [f"--logpath={scratch}/log", f"--metapath={scratch}/meta"]

    def test_server_takes_every_script(self) -> None:
        texts = [path.read_text() for path in ROOT.glob("scenarios/*.lua")] + [*examples_in_manual("lua").values()]
        for number, text in enumerate(texts):
            typed = re.sub("^(---@type Hooks\n)?return {", "---@type Hooks\nreturn {", text, flags=re.MULTILINE)
            (self.folder / f"script{number}.lua").write_text(typed)
        result = self.check()
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertIn("no problems found", result.stdout)

    def test_server_finds_mistakes(self) -> None:
        (self.folder / "bad.lua").write_text(self.HOOK.format("music:bas {}; print(city.huor, os.time())"))
        output = self.check().stdout
        for wanted in ("`bas`", "`huor`", "`os`"):
            self.assertIn(wanted, output)

    def test_server_completes_and_explains(self) -> None:
        server = self.start("lua-language-server", *self.own_paths())
        # It answers before it has read the folder.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "from 0 to 23" not in server.hover(self.HOOK.format("print(city.ho¦ur)"), ".lua"):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.2)
        for text, wanted in [("music:¦", "transpose"), ("print(city.¦)", "week_progress"),
                             ("music:bass { ¦ }", "reverse"), ("music:note { sound = ¦ }", "kalimba"),
                             ("music:rhythm('duplets'):¦", "rotate")]:
            self.assertIn(wanted, server.completions(self.HOOK.format(text), ".lua"), text)
