"""What the cooker last said. It lives outside the designer's file and its undo history."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

SEVERITIES = ("error", "warning", "note")

Json = dict[str, Any]


@dataclass
class Cooked:
    """The JSON of `levelcook cook`."""

    model_name: str
    answer: Json
    seconds: float

    def __post_init__(self) -> None:
        self.findings: list[Json] = sorted(
            self.answer["diagnostics"], key=lambda each: SEVERITIES.index(each["severity"])
        )
        self.result: Json = next(iter(self.answer.get("results", ())), {})
        self.playtest: Json = self.result.get("playtest", {})
        self.model = str(PurePosixPath(self.result.get("source", ""), self.model_name))

    @property
    def has_pack(self) -> bool:
        return self.result.get("status") in ("cooked", "cached")

    def count(self, severity: str) -> int:
        found = [each for each in self.findings if each["severity"] == severity]
        return sum(1 + each.get("omitted", 0) for each in found)


@dataclass
class FileChange:
    file: Path
    before: bytes
    after: bytes


@dataclass
class Results:
    cooked: Cooked | None = None
    choices: Json = field(default_factory=dict)  # of `levelcook choices`
    trouble: str = ""
    is_busy: bool = False
    fixes_made: list[Json] = field(default_factory=list)  # in the .blend, saved or not
    file_changes: list[FileChange] = field(default_factory=list)  # by fixes, to be undone

    @property
    def findings(self) -> list[Json]:
        return self.cooked.findings if self.cooked else []

    @property
    def collider_prefix(self) -> str:
        return str(self.choices.get("collider_prefix", "COL_"))

    def finding_at(self, index: int) -> Json | None:
        return self.findings[index] if 0 <= index < len(self.findings) else None

    def path_of(self, file: str) -> Path:
        return Path(self.choices.get("root", ""), file)

    def is_own_model(self, file: str) -> bool:
        """And not that of a prop, whose objects are in another .blend."""
        return self.cooked is not None and file == self.cooked.model

    def is_in_a_prop(self, finding: Json) -> bool:
        """Its object and its position are then of that file."""
        file = finding.get("file", "")
        is_a_model = bool(PurePosixPath(file).suffix) and not file.endswith(".json")
        return is_a_model and not self.is_own_model(file)

    def clear(self) -> None:
        vars(self).update(vars(Results()))


results = Results()
