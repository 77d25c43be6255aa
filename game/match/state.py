"""The state of a match on this device: its history, mode, answers and corrections."""

from typing import Annotated, NamedTuple

from game.record.history import History
from game.record.lineage import Lineage, get_all_rolls
from game.record.splice import Splice
from game.record.stored_keys import StoredKey
from game.rules.match import Position
from game.sums.levels import Level, LevelsBySide, get_highest_level
from game.sums.marking import Question
from game.sums.quiz import QuizState
from game.sums.registry import SUMS, build_last_roll_questions, needs_faces
from game.sums.skills import Skill

# Post-match answers are stored under the player's last roll, with question indices from this offset.
POST_MATCH_INDEX_OFFSET = 10


class Mode(NamedTuple):
    """The choices that change how a match is played but not its rules."""

    real_dice: Annotated[bool, StoredKey("real_dice")] = False
    computers: Annotated[tuple[int, ...], StoredKey("computers")] = ()
    # Every player's level or, if `levels` is set, the highest of those.
    work_it_out: Annotated[Level, StoredKey("work_it_out")] = False
    # The (side, member) pairs that are exempt from questions. `with_levels` replaces them.
    exempt_players: Annotated[tuple[tuple[int, int], ...], StoredKey("let_off")] = ()
    # By side, then by member. A side with one level has it for every member.
    levels: Annotated[LevelsBySide, StoredKey("levels")] = ()

    def get_level(self, side: int, member: int) -> Level:
        if side in self.computers or (side, member) in self.exempt_players:
            return False
        side_levels = self.levels[side] if side < len(self.levels) else ()
        return side_levels[member % len(side_levels)] if side_levels else self.work_it_out

    def with_levels(self, levels: LevelsBySide) -> Mode:
        """Set `levels`, in the shortest form that gives each player the same level."""
        is_uniform = len({level for side in levels for level in side}) <= 1
        by_side = tuple(side[:1] if len(set(side)) == 1 else side for side in levels)
        return self._replace(
            work_it_out=get_highest_level(levels), exempt_players=(), levels=() if is_uniform else by_side
        )


class Answer(NamedTuple):
    """The first attempt at a question. Earlier releases stored only the first three fields."""

    roll: Annotated[int, StoredKey("roll")]
    question: Annotated[int, StoredKey("question")]
    right_first_time: Annotated[bool, StoredKey("right_first_time")]
    skill: Annotated[Skill | None, StoredKey("skill")] = None
    entry: Annotated[str, StoredKey("entry")] = ""
    # The question, if `entry` was wrong. A correction to earlier rolls would change a rebuilt one.
    missed: Annotated[Question | None, StoredKey("missed")] = None


class Shift(NamedTuple):
    """The rolls from `start` up to `stop` keep their answers in the other version, at index + `offset`."""

    start: Annotated[int, StoredKey("start")]
    stop: Annotated[int, StoredKey("stop")]
    offset: Annotated[int, StoredKey("offset")]


class Revision(NamedTuple):
    """A correction to undo or redo: the difference from the match's other version."""

    splice: Annotated[Splice, StoredKey("splice")]
    # The other version's answers, except for those that `shifts` carries over.
    answers: Annotated[tuple[Answer, ...], StoredKey("answers")]
    shifts: Annotated[tuple[Shift, ...], StoredKey("shifts")] = ()


class HeadStartTarget(NamedTuple):
    """The win chance that a head start was computed for."""

    side: Annotated[int, StoredKey("side")] = 0
    chance: Annotated[float | None, StoredKey("chance")] = None  # None requests equal chances for all sides


class Match(NamedTuple):
    id: str
    history: History
    started: Annotated[float, StoredKey("started")]
    mode: Annotated[Mode, StoredKey("mode")] = Mode()
    url_key: Annotated[str, StoredKey("address")] = ""  # the storage key of the URL that resumes it
    toss_winner: Annotated[int | None, StoredKey("toss_winner")] = None
    quiz_state: Annotated[QuizState | None, StoredKey("asking")] = None
    answers: Annotated[tuple[Answer, ...], StoredKey("answers")] = ()
    corrections: Annotated[tuple[Revision, ...], StoredKey("corrections")] = ()
    undone_corrections: Annotated[tuple[Revision, ...], StoredKey("undone_corrections")] = ()
    # Rolls before this one may be real dice, which a virtual throw must not repeat.
    typed_rolls: Annotated[int, StoredKey("typed_rolls")] = 0
    fixture: Annotated[str, StoredKey("fixture")] = ""  # the tournament's fixture that this match decides
    handout: Annotated[str, StoredKey("handout")] = ""  # the round's code, if the fixture was chosen from one
    head_start_target: Annotated[HeadStartTarget | None, StoredKey("head_start_target")] = None
    lineage: Annotated[Lineage, StoredKey("lineage")] = Lineage()
    # The ID of a stored match, if this is an earlier version of it. A preview is neither saved nor counted.
    preview_of: str = ""

    @property
    def is_over(self) -> bool:
        return self.history.position.winner is not None and self.quiz_state is None

    @property
    def is_computer_turn(self) -> bool:
        position = self.history.position
        return position.winner is None and self.quiz_state is None and not self.is_human(position)

    @property
    def is_human_turn(self) -> bool:
        position = self.history.position
        return position.winner is None and self.quiz_state is None and self.is_human(position)

    def is_human(self, position: Position) -> bool:
        return position.side not in self.mode.computers

    def get_level(self, position: Position) -> Level:
        return self.mode.get_level(position.side, position.member)

    def needs_faces(self, position: Position) -> bool:
        """Return whether the next roll's sum is about the faces of the dice."""
        return needs_faces(position, self.get_level(position))

    @property
    def questions(self) -> tuple[Question, ...]:
        """The questions about the last roll, at its thrower's level."""
        last = self.history.last_throw
        return build_last_roll_questions(self.history, self.get_level(last.before)) if last else ()

    @property
    def visible_history(self) -> History:
        """The history without trailing rolls whose questions are unanswered: all that may be shown."""
        history = self.history
        if not self.mode.work_it_out:
            return history
        cursor = history.cursor - (self.quiz_state is not None)
        defers_questions = SUMS[history.setup.game].defers_questions
        while cursor:
            throw = history.throws[cursor - 1]
            if not ((level := self.get_level(throw.before)) and defers_questions(throw, level)):
                break
            cursor -= 1
        return history.with_cursor(cursor)

    @property
    def hides_last_dart(self) -> bool:
        """The dart's position would reveal its points, so it is hidden until they are answered."""
        return self.quiz_state is not None and bool(self.questions[self.quiz_state.question_index].roll)

    def start_quiz(self) -> Match:
        """Start the quiz for the last roll, if it has any questions."""
        return self._replace(quiz_state=QuizState() if self.questions else None)

    def with_mode(self, mode: Mode) -> Match:
        """Set `mode`, and restart a pending quiz if its questions change."""
        match = self._replace(mode=mode)
        return match.start_quiz() if self.quiz_state and match.questions != self.questions else match

    def replace_history(self, history: History) -> Match:
        """Record a change to the rolls or names in `lineage`. Changing the rolls ends a preview."""
        is_preview = self.preview_of and get_all_rolls(history) == get_all_rolls(self.history)
        return self._replace(
            history=history,
            lineage=self.lineage.record_change(self.history, history),
            preview_of=self.preview_of if is_preview else "",
        )

    def rewrite_from_cursor(self, history: History) -> Match:
        """Set a `history` that differs from the cursor on, and drop the answers to the replaced rolls."""
        answers = tuple(answer for answer in self.answers if answer.roll < self.history.cursor)
        return self.replace_history(history)._replace(quiz_state=None, answers=answers, undone_corrections=())
