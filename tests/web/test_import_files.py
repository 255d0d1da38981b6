"""An imported file on its way from the serving worker to the pool."""

import pickle
import tracemalloc
from dataclasses import replace
from tempfile import TemporaryFile

from golf_solitaire.club.history import archive
from golf_solitaire.club.settings import Settings
from golf_solitaire.web.sync.import_files import Upload
from tests.support.games import casual


def test_an_upload_arrives_whole_and_is_never_whole_in_the_senders_memory():
    game = casual()
    content = archive.write(Settings(), [], (replace(game, id=f"g{n}") for n in range(500))) * 40
    with TemporaryFile() as file:
        file.write(content)
        file.seek(0)
        tracemalloc.start()
        sent = pickle.dumps(Upload(file))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < len(content) / 2
    assert pickle.loads(sent).file.read() == content
