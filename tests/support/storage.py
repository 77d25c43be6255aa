import json
from typing import Annotated, NamedTuple

from game.app.events import event
from game.app.messages import close_dialog
from game.app.new_match import create_match, switch_match
from game.record.stored_keys import StoredKey
from game.screens.history.state import confirm_match_deletion, open_history, request_match_deletion
from game.storage.document_types import DOCUMENT_TYPES
from game.storage.documents import DocumentType
from sitebuild.steps import ROOT
from tests.support.fake_page import FakeStorage

DATA_DIRECTORY = ROOT / "tests/data"


class SampleDocument(NamedTuple):
    title: Annotated[str, StoredKey("title")] = ""
    marks: Annotated[dict[int, str], StoredKey("marks")] = {}  # noqa: RUF012


SAMPLE_DOCUMENT_TYPE = DocumentType("sample", SampleDocument)
DOCUMENT_TYPES.append(SAMPLE_DOCUMENT_TYPE)


@event
def set_sample_document(model, name, value):
    documents = model.documents
    return model._replace(
        documents=documents.put(SAMPLE_DOCUMENT_TYPE, name, value)
        if value
        else documents.remove(SAMPLE_DOCUMENT_TYPE, name)
    )


@event
def start_another_match(model):
    return switch_match(model, create_match({}, model.match.mode, model.environment))


def load_first_release_storage():
    return FakeStorage(json.loads((DATA_DIRECTORY / "format-1-local-storage.json").read_text("utf-8")))


def delete_stored_match(page, match_id):
    return page.dispatch(
        open_history(), request_match_deletion(match_id), confirm_match_deletion(match_id), close_dialog()
    )


def get_listed_scores(page):
    return sorted(summary.scores for _, summary in page.list_past_matches().saves)


def get_player_records(page, game="darts"):
    return page.list_past_matches().players.get(game, {})


def dump_storage(storage):
    return str(storage) + str(storage.local_storage)
