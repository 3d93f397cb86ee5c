"""The settings in force: the operator's file, with remote changes laid over it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import ValidationError

from depthcount.config import Config
from depthcount.config.complaints import complaints
from depthcount.config.file import SettingsFile
from depthcount.config.keys import tables
from depthcount.control.documents import (
    Document,
    Path,
    differing,
    flattened,
    is_under,
    merged,
    nested,
)
from depthcount.control.requests import RefusedError

# What is not listed is the file's alone, so a new section starts out closed.
REMOTE_KEYS = (
    *("segmentation", "mount", "people", "zones", "lines", "ignore", "rooms", "mask"),
    *("source.loop", "source.fps", "source.depth_format", "source.focal_length"),
)
RELOADED_KEYS = (*REMOTE_KEYS, "source", "control")
LOCKED = "is locked; take it from control.locked in the settings file"


class Override(NamedTuple):
    """A remote change of one key. It lapses when the file's value for that key is edited."""

    path: Path
    value: Any  # None if it removed the key
    file_value: Any


@dataclass(frozen=True)
class Settings:
    file: SettingsFile
    overrides: tuple[Override, ...]
    config: Config
    dropped: tuple[str, ...] = ()  # remote changes that did not fit the file when it was read

    @classmethod
    def of(cls, file: SettingsFile, overrides: Iterable[Override] = ()) -> "Settings":
        """Keeps the overrides that the file has not edited, locked or made invalid since."""
        plain = cls(file, (), file.config_of(file.document))
        written, locked = flattened(file.document), plain.config.control.locked
        current = [
            override
            for override in overrides
            if written.get(override.path) == override.file_value
            if is_under(override.path, REMOTE_KEYS) and not is_under(override.path, locked)
        ]
        try:
            return plain._with(current)
        except RefusedError:
            return plain._with_those_that_fit(current)

    def changed(self, patch: Document) -> "Settings":
        """Raises RefusedError unless all of the patch can be applied."""
        document = merged(self._document(self.overrides), self._open_part(patch))
        config = self._validated(document)
        self._check_locks(config)
        written, wanted = flattened(self.file.document), flattened(document)
        overrides = [Override(p, wanted.get(p), written.get(p)) for p in differing(written, wanted)]
        return Settings(self.file, tuple(overrides), config)

    def reloaded(self, file: SettingsFile) -> tuple["Settings", list[str]]:
        """The settings under a newer file, and its keys that have to wait for a restart."""
        old, new = flattened(self.file.document), flattened(file.document)
        waiting = [path for path in differing(old, new) if not is_under(path, RELOADED_KEYS)]
        usable = replace(file, document=nested(new | {path: old.get(path) for path in waiting}))
        self._validated(usable.document)
        return Settings.of(usable, self.overrides), [".".join(path) for path in waiting]

    @cached_property
    def origins(self) -> dict[str, str]:
        """For each dotted key, `default`, `file` or `remote`."""
        given = dict.fromkeys(flattened(self.file.document), "file")
        given |= {override.path: "remote" for override in self.overrides}
        return {".".join(path): given.get(path, "default") for path in self._published}

    @cached_property
    def _published(self) -> dict[Path, Any]:
        return flattened(self.config.without_secrets())

    def _open_part(self, patch: Document) -> Document:
        """A closed key may repeat its published value, so that `config` can be sent back."""
        patch = dict(patch)
        for path, value in flattened(patch).items():
            if path[0] not in tables() or is_under(path, REMOTE_KEYS):
                continue
            if path not in self._published or self._published[path] != value:
                raise RefusedError(
                    f"{'.'.join(path)}: cannot be changed remotely; edit the settings file"
                )
            patch[path[0]] = {key: part for key, part in patch[path[0]].items() if key != path[1]}
        return patch

    def _check_locks(self, config: Config) -> None:
        for path in differing(self._published, flattened(config.without_secrets())):
            if is_under(path, self.config.control.locked):
                raise RefusedError(f"{'.'.join(path)}: {LOCKED}")

    def _with(self, overrides: Iterable[Override]) -> "Settings":
        kept = tuple(overrides)
        return replace(self, overrides=kept, config=self._validated(self._document(kept)))

    def _with_those_that_fit(self, overrides: list[Override]) -> "Settings":
        settings = self
        # Rooms name lines and zones, so they are tried before those go and after those come.
        waiting = sorted({each.path[:-1] for each in overrides}, key=lambda t: (t[0] != "rooms", t))
        for table in waiting * 2:
            if table in waiting:
                group = [each for each in overrides if each.path[:-1] == table]
                try:
                    settings = settings._with([*settings.overrides, *group])
                except RefusedError:
                    continue
                waiting.remove(table)
        return replace(settings, dropped=tuple(".".join(table) for table in waiting))

    def _document(self, overrides: Iterable[Override]) -> Document:
        return nested(flattened(self.file.document) | {o.path: o.value for o in overrides})

    def _validated(self, document: Document) -> Config:
        try:
            return self.file.config_of(document)
        except ValidationError as error:
            raise RefusedError("\n".join(complaints(error))) from None
