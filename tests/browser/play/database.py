"""Reads, replaces and deletes the data in a page's IndexedDB database."""

import json

from game.session.sync import DATABASE_ID_KEY
from game.storage.migrations import CHECKSUM_KEY
from game.storage.repository import INDEX_VERSION_KEY

_OPEN_STORE = """
    const toPromise = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await toPromise(indexedDB.open(`double-six ${new URL(".", location.href).pathname}`));
    const store = database.transaction("texts", "readwrite").objectStore("texts");
"""
_GET_OR_PUT = (
    "async ([key, text]) => {"
    + _OPEN_STORE
    + """
    return toPromise(text === null ? store.get(key) : store.put(text, key)).finally(() => database.close());
}"""
)
_DELETE_ALL_EXCEPT = (
    "async (keptKeys) => {"
    + _OPEN_STORE
    + """
    const keys = (await toPromise(store.getAllKeys())).filter((key) => !keptKeys.includes(key));
    await Promise.all(keys.map((key) => toPromise(store.delete(key))));
    database.close();
}"""
)


def wait_until_saved(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.endsWith(' journal'))")


def _get_match_key(page):
    return f"matches/save/{page.evaluate('history.state')}"


def read_saved_record(page):
    wait_until_saved(page)
    return json.loads(page.evaluate(_GET_OR_PUT, [_get_match_key(page), None]))


def delete_user_data(page):
    page.evaluate(_DELETE_ALL_EXCEPT, [DATABASE_ID_KEY, CHECKSUM_KEY, INDEX_VERSION_KEY])


def replace_save(page, text):
    wait_until_saved(page)
    page.evaluate(_GET_OR_PUT, [_get_match_key(page), text])
