"""Persistence of matches, documents and settings. Nothing here imports `game.app`.

The interface for `game.app` and the screens, which never build a key:

- `repository`: functions that read and write stored matches in a `database.Transaction`.
- `documents`, `document_types` and `preferences`: immutable values that the model holds, and that
  `game.session` stores whenever they change.
- `backup`, `restore` and `sharing`: files and links. `versions` and `merging` merge two versions of a value.
- `saves`, `summary`, `tallies` and `dice_pools`: the stored value types.

Only `game.session` uses `changes`, `write_queue.WriteQueue` and `migrations`. `game.browser` implements the
protocols in `database`.
"""
