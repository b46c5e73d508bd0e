"""An app's ids for the files that it has been given, so that a class's picture is uploaded once."""

from collections import OrderedDict

from bot.channels.rendering.files import Upload

_MOST = 5000


class Uploaded:
    def __init__(self) -> None:
        self._ids = OrderedDict[str, str]()

    def id_of(self, upload: Upload) -> str | None:
        return self._ids.get(upload.key)

    def remember(self, upload: Upload, file_id: str) -> None:
        self._ids[upload.key] = file_id
        self._ids.move_to_end(upload.key)
        if len(self._ids) > _MOST:
            self._ids.popitem(last=False)

    def forget(self, upload: Upload) -> bool:
        return self._ids.pop(upload.key, None) is not None
