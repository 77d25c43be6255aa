from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from game.classroom.plan import Plan
from game.classroom.tournaments.draw import draw_tournament, get_max_rounds, redraw_tournament
from game.classroom.tournaments.fixtures import compute_progress, compute_standings
from game.classroom.tournaments.latecomers import NoVacancyError, with_latecomer
from game.classroom.tournaments.results import (
    find_cleared_fixtures,
    remove_stale_results,
    with_presence,
    with_winner,
)
from game.classroom.tournaments.title_chances import compute_title_chances
from game.classroom.tournaments.tournament import BYE, COMPUTER, FORMATS, UNDECIDED, LateEntry, Rules
from game.classroom.tournaments.validation import check_tournament
from game.rules.errors import InputError

SIZES = range(2, 65)


def make_names(count):
    return [f"Pupil {number}" for number in range(count)]


def create_tournament(format_name, count, round_count=1, seed=0):
    return draw_tournament(
        format_name, [(name,) for name in make_names(count)], round_count, Rules(), Random(seed), 0
    )


def get_open_fixtures(tournament):
    return [fixture for fixture in compute_progress(tournament).fixtures if fixture.is_open]


def play_round(tournament, choose_winner):
    winners = {fixture.key: choose_winner(fixture.sides) for fixture in get_open_fixtures(tournament)}
    assert winners, "the tournament is not over but has no open fixture"
    return tournament._replace(winners={**tournament.winners, **winners})


def play_to_end(tournament, choose_winner):
    while not compute_progress(tournament).is_over:
        tournament = play_round(tournament, choose_winner)
    return tournament


def get_results(tournament):
    return {
        fixture.key: fixture.winner for fixture in compute_progress(tournament).fixtures if fixture.was_played
    }


def count_meetings(tournament):
    return Counter(frozenset(sides) for pairings in tournament.draw for sides in pairings)


def test_a_knockout_of_any_size_has_byes_only_at_first_and_one_unbeaten_champion():
    for count in SIZES:
        tournament = play_to_end(create_tournament("knockout", count, seed=count), Random(count).choice)
        first, *later = (progress := compute_progress(tournament)).bracket
        assert len(later) + 1 == Plan().count_rounds(count)
        assert sorted(side for fixture in first for side in fixture.sides if side != BYE) == list(
            range(count)
        )
        assert all(fixture.sides != (BYE, BYE) for fixture in first)
        assert not any(fixture.is_bye for fixtures in later for fixture in fixtures)
        losers = [
            side
            for fixture in progress.fixtures
            if fixture.was_played
            for side in fixture.sides
            if side != fixture.winner
        ]
        assert sorted([*losers, progress.champion]) == list(range(count))


def test_everyone_in_a_league_of_any_size_plays_each_round_and_meets_everyone_once():
    for count in SIZES:
        tournament = create_tournament("league", count, get_max_rounds(count))
        expected_sides = [COMPUTER] * (count % 2) + list(range(count))
        assert all(sorted(sum(pairings, ())) == expected_sides for pairings in tournament.draw)
        assert (
            len(count_meetings(tournament))
            == len(expected_sides) * (len(expected_sides) - 1) // 2
            == count_meetings(tournament).total()
        )


def test_most_wins_decides_a_league_and_tied_leaders_play_off():
    for count in SIZES:
        tournament = play_to_end(
            create_tournament("league", count, min(3, get_max_rounds(count)), count), Random(count).choice
        )
        progress = compute_progress(tournament)
        wins = Counter(fixture.winner for fixtures in progress.rounds for fixture in fixtures)
        leaders = {side for side in range(count) if wins[side] == max(wins[other] for other in range(count))}
        play_off_sides = {
            side for fixtures in progress.bracket for fixture in fixtures for side in fixture.sides
        } - {BYE}
        assert play_off_sides == (leaders if len(leaders) > 1 else set())
        top, *rest = compute_standings(tournament, progress)
        assert (top.rank, top.entrant, len(rest)) == (1, progress.champion, count - 1)
        assert progress.champion in leaders
        for row in rest:
            assert row.rank == max(2, 1 + sum(wins[side] > row.won for side in range(count)))


def test_every_pairing_and_every_bye_is_as_likely_as_another():
    pairs = Counter(frozenset(create_tournament("round", 4, seed=seed).draw[0][0]) for seed in range(3000))
    byes = Counter(create_tournament("knockout", 3, seed=seed).draw[0][0][0] for seed in range(1500))
    assert (len(pairs), len(byes)) == (6, 3)
    assert all(420 < count < 580 for count in (*pairs.values(), *byes.values()))


@pytest.mark.parametrize("team_size", [1, 2, 3, 4])
def test_one_round_leaves_nobody_out_and_teams_differ_by_one_at_most(team_size):
    for count in [*range(2, 40), 119, 320]:
        tournament = Plan("round", team_size).create_tournament(make_names(count), Rules(), Random(count), 0)
        sizes = [len(team) for team in tournament.entrants]
        assert sorted(tournament.names) == sorted(make_names(count))
        assert max(sizes) - min(sizes) <= 1
        assert [len(sides) for sides in tournament.draw[0]] == [2] * (len(sizes) // 2 - 1) + [
            2 + len(sizes) % 2
        ]


def test_a_whole_class_is_dealt_into_even_teams_for_one_match():
    tournament = Plan("match", team_count=4).create_tournament(make_names(29), Rules(), Random(1), 0)
    assert [len(team) for team in tournament.entrants] == [8, 7, 7, 7]
    assert [len(fixture.sides) for fixture in get_open_fixtures(tournament)] == [4]


@pytest.mark.parametrize(
    ("plan", "count", "message"),
    [
        (Plan(), 1, "at least 2 names"),
        (Plan(), 65, "64 players or teams"),
        (Plan("match", team_count=4), 3, "at least 4 names"),
        (Plan("match", team_count=2), 81, "at most 40 members"),
    ],
)
def test_an_impossible_draw_is_refused(plan, count, message):
    with pytest.raises(InputError, match=message):
        plan.create_tournament(make_names(count), Rules(), Random(0), 0)


def test_changing_a_result_clears_exactly_the_fixtures_on_its_path():
    for count in SIZES:
        rng = Random(count)
        before = play_to_end(create_tournament("knockout", count, seed=count), rng.choice)
        bracket = compute_progress(before).bracket
        index, changed = rng.choice([pair for pair in enumerate(bracket[0]) if not pair[1].is_bye])
        after = with_winner(before, changed.key, sum(changed.sides) - changed.winner)
        path = [fixtures[index >> depth] for depth, fixtures in enumerate(bracket) if depth]
        assert find_cleared_fixtures(before, after) == path
        assert set(remove_stale_results(after).winners) == set(before.winners) - {
            fixture.key for fixture in path
        }


def test_changing_a_league_result_leaves_later_rounds_and_clears_a_play_off_that_is_not_needed():
    tournament = create_tournament("league", 3, 3)

    def choose_cyclic_winner(sides):
        low, high = sorted(sides)
        return high if low == COMPUTER or high - low == 2 else low

    before = play_to_end(tournament, choose_cyclic_winner)
    progress = compute_progress(before)
    changed = next(fixture for fixture in progress.rounds[0] if COMPUTER not in fixture.sides)
    after = with_winner(before, changed.key, sum(changed.sides) - changed.winner)
    assert find_cleared_fixtures(before, after) == [
        fixture for fixtures in progress.bracket for fixture in fixtures if not fixture.is_bye
    ]
    assert (len(get_results(after)), compute_progress(after).champion) == (6, after.winners[changed.key])


@pytest.mark.parametrize("format_name", FORMATS)
def test_leaving_arriving_and_changing_never_stall_a_tournament_or_disturb_a_result(format_name):
    for count in SIZES if format_name != "match" else range(2, 9):
        rng = Random(count)
        tournament = create_tournament(format_name, count, min(4, get_max_rounds(count)), count)
        for step in range(12):
            before, fixtures = get_results(tournament), get_open_fixtures(tournament)
            if not fixtures:
                break
            action = rng.choice(["win", "win", "leave", "arrive", "clear"])
            if action == "win":
                won = {
                    fixture.key: rng.choice(fixture.sides)
                    for fixture in fixtures[: rng.randint(1, len(fixtures))]
                }
                tournament = tournament._replace(winners={**tournament.winners, **won})
            elif action == "leave":
                leaver = rng.randrange(len(tournament.entrants))
                tournament = with_presence(tournament, leaver, False)
            elif action == "arrive":
                try:
                    tournament = with_latecomer(tournament, (f"Late {step}",))
                except InputError:
                    continue
                newcomer = len(tournament.entrants) - 1
                assert any(newcomer in fixture.sides for fixture in compute_progress(tournament).fixtures)
            elif before:
                after = with_winner(tournament, key := rng.choice(list(before)), UNDECIDED)
                for cleared_key in (
                    key,
                    *(fixture.key for fixture in find_cleared_fixtures(tournament, after)),
                ):
                    del before[cleared_key]
                tournament = remove_stale_results(after)
            check_tournament(tournament)
            assert before.items() <= get_results(tournament).items()
            for fixture in get_open_fixtures(tournament):
                assert len(set(fixture.sides) - set(tournament.withdrawn)) >= 2
            if format_name == "league":
                assert all(
                    meeting_count == 1 or COMPUTER in pair
                    for pair, meeting_count in count_meetings(tournament).items()
                )
        assert (compute_progress(play_to_end(tournament, rng.choice)).champion is None) == (
            format_name == "round"
        )


def get_decided_numbers(tournament):
    return {
        fixture.key: fixture.number for fixture in compute_progress(tournament).fixtures if fixture.was_played
    }


def test_a_latecomer_takes_a_bye_or_else_plays_one_extra_fixture():
    for count in range(2, 64):
        before = create_tournament("knockout", count, seed=count)
        after = with_latecomer(before, ("Late",))
        progress = compute_progress(after)
        kept = {(fixture.key, fixture.number) for fixture in progress.fixtures}
        assert (
            len(
                [
                    fixture
                    for fixture in get_open_fixtures(before)
                    if (fixture.key, fixture.number) not in kept
                ]
            )
            <= 1
        )
        assert len(progress.bracket) == len(compute_progress(before).bracket)
        assert len(progress.extra_fixtures) == (count.bit_count() == 1)
        assert [fixture.number for fixture in get_open_fixtures(after) if count in fixture.sides] == [count]


@pytest.mark.parametrize("seed", range(60))
def test_a_knockout_admits_latecomers_while_any_fixture_has_not_begun(seed):
    rng = Random(seed)
    tournament = create_tournament("knockout", rng.randint(2, 20), seed=seed)
    while fixtures := get_open_fixtures(tournament):
        fixture, action = rng.choice(fixtures), rng.choice(["win", "win", "win", "begin", "add", "add"])
        if action == "win":
            tournament = with_winner(tournament, fixture.key, rng.choice(fixture.sides))
        elif action == "begin":
            tournament = tournament._replace(matches={**tournament.matches, fixture.key: "match-id"})
        elif len(tournament.entrants) < 40:
            latecomer = (f"Late {len(tournament.entrants)}",)
            if all(
                fixture.is_decided or fixture.key in tournament.matches
                for fixture in compute_progress(tournament).fixtures
            ):
                with pytest.raises(NoVacancyError):
                    with_latecomer(tournament, latecomer)
                continue
            before, tournament = tournament, remove_stale_results(with_latecomer(tournament, latecomer))
            check_tournament(tournament)
            assert (tournament.winners, tournament.matches) == (before.winners, before.matches)
            assert get_decided_numbers(tournament) == get_decided_numbers(before)
            assert sum(
                compute_title_chances(tournament, compute_progress(tournament), 0.5).values()
            ) == pytest.approx(1)
    progress = compute_progress(tournament)
    losers = [sum(fixture.sides) - fixture.winner for fixture in progress.fixtures if fixture.was_played]
    assert sorted([*losers, progress.champion]) == list(range(len(tournament.entrants)))
    assert sorted(get_decided_numbers(tournament).values()) == list(range(1, len(tournament.entrants)))


def test_changing_a_result_clears_the_extra_fixture_that_depended_on_it():
    before = play_to_end(with_latecomer(play_round(create_tournament("knockout", 4), min), ("Late",)), min)
    changed = compute_progress(before).bracket[0][0]
    after = with_winner(before, changed.key, max(changed.sides))
    assert [fixture.number for fixture in find_cleared_fixtures(before, after)] == [3, 4]


@pytest.mark.parametrize("seed", range(30))
def test_a_league_counts_each_forfeit_in_its_round(seed):
    rng = Random(seed)
    count = rng.randint(6, 14)
    tournament = create_tournament("league", count, get_max_rounds(count), seed)
    leaver, withdrawal_round = rng.randrange(count), rng.randrange(get_max_rounds(count))
    for round_index in range(get_max_rounds(count)):
        if round_index == withdrawal_round:
            tournament = with_presence(tournament, leaver, False)
        progress = compute_progress(tournament)
        table = compute_standings(tournament, progress)
        forfeits = [fixture for fixture in progress.fixtures if fixture.is_forfeit]
        assert len(forfeits) == max(0, round_index - withdrawal_round + 1)
        assert sum(row.won_by_forfeit for row in table) == sum(
            fixture.winner != COMPUTER for fixture in forfeits
        )
        assert {row.played for row in table} <= {round_index, round_index + 1}
        tournament = play_round(tournament, rng.choice)


def test_tied_entrants_are_in_natural_name_order():
    expected = ["ann", "Bo", "Émile", "Pupil 2", "Pupil 10", "Zoe"]
    tournament = draw_tournament("league", [(name,) for name in sorted(expected)], 1, Rules(), Random(0), 0)
    assert [
        tournament.names[row.entrant] for row in compute_standings(tournament, compute_progress(tournament))
    ] == expected


def test_a_rename_cannot_assign_another_spelling_of_a_taken_name():
    tournament = create_tournament("knockout", 2)
    assert tournament.rename_players({"Pupil 0": "PUPIL 1"}) == tournament
    assert tournament.rename_players({"Pupil 0": "PUPIL 0"}).names == ["PUPIL 0", "Pupil 1"]


@pytest.mark.parametrize("team_size", [1, 2, 3])
def test_a_redraw_keeps_the_team_size_for_any_attendance(team_size):
    tournament = Plan("knockout", team_size).create_tournament(make_names(24), Rules(), Random(0), 0)
    for count in range(2, 40):
        new_draw = redraw_tournament(tournament, make_names(count), Rules(), Random(count), 0)
        assert sorted(new_draw.names) == sorted(make_names(count))
        assert len(new_draw.entrants) == max(2, count // team_size)


@pytest.mark.parametrize(
    "late_entries",
    [
        (LateEntry(4, 9, 0),),
        (LateEntry(4, 1, 2),),
        (LateEntry(4, 4, 0),),
        (LateEntry(4),),
        (LateEntry(4, 1, 0), LateEntry(4, 4, 0)),
        (LateEntry(3, 1, 0), LateEntry(4, 1, 1)),
    ],
)
def test_damaged_late_entries_are_refused(late_entries):
    with pytest.raises(InputError):
        check_tournament(
            with_latecomer(create_tournament("knockout", 4), ("Late",))._replace(late_entries=late_entries)
        )


def test_a_latecomer_replaces_the_computer_or_joins_from_the_next_round():
    for count in range(3, 64):
        before = play_round(create_tournament("league", count, get_max_rounds(count), count), min)
        after = with_latecomer(before, ("Late",))
        joined = 1 if count % 2 else 2
        expected_sides = [COMPUTER] * (1 - count % 2) + list(range(count + 1))
        assert after.draw[:joined] == before.draw[:joined]
        assert all(sorted(sum(pairings, ())) == expected_sides for pairings in after.draw[joined:])
        assert set(count_meetings(after).values()) == {1}


def test_nobody_meets_the_computer_twice_whenever_latecomers_arrive():
    for count, seed in product(range(2, 10), range(10)):
        rng, tournament = Random(seed), create_tournament("league", count, get_max_rounds(count), seed)
        while fixtures := get_open_fixtures(tournament):
            if rng.random() < 0.4 and len(tournament.entrants) < count + 5:
                with suppress(InputError):
                    tournament = with_latecomer(tournament, (f"Late {len(tournament.entrants)}",))
            else:
                tournament = with_winner(tournament, fixtures[0].key, rng.choice(fixtures[0].sides))
        assert set(count_meetings(tournament).values()) == {1}


def test_a_latecomer_joins_the_smallest_team():
    before = Plan("knockout", 3).create_tournament(make_names(13), Rules(), Random(0), 0)
    assert sorted(map(len, with_latecomer(before, ("Late",)).entrants)) == [3, 3, 4, 4]


@pytest.mark.parametrize("first_win_chance", [0.5, 0.54])
def test_title_chances_agree_with_playing_out_every_possible_result(first_win_chance):
    for count, leavers in product(range(2, 9), range(3)):
        tournament = create_tournament("knockout", count, seed=count)
        for index in range(3 * (count < 5)):
            tournament = with_latecomer(tournament, (f"Late {index}",))
        fixture = get_open_fixtures(tournament)[0]
        tournament = with_winner(tournament, fixture.key, fixture.sides[1])._replace(
            withdrawn=(1, 0)[:leavers]
        )
        expected, pending = Counter(), [(tournament, 1.0)]
        while pending:
            state, probability = pending.pop()
            if fixtures := get_open_fixtures(state):
                for side, win_chance in zip(
                    fixtures[0].sides, (first_win_chance, 1 - first_win_chance), strict=True
                ):
                    pending.append((with_winner(state, fixtures[0].key, side), probability * win_chance))
            else:
                expected[compute_progress(state).champion] += probability
        assert compute_title_chances(
            tournament, compute_progress(tournament), first_win_chance
        ) == pytest.approx(expected)


@pytest.mark.parametrize(
    "damage",
    [
        {"draw": ()},
        {"draw": (((0, 1), (2, 9)),)},
        {"draw": (((0, 1), (2, 2)),)},
        {"draw": (((0, 1), (2, BYE), (3, BYE)),)},
        {"withdrawn": (7,)},
        {"entrants": (("Ann",), (), ("Cy",), ("Di",))},
        {"draw": (((0, 1), (2, 3)),), "winners": {":0,1": 2}},
    ],
)
def test_a_tournament_that_could_not_have_been_drawn_is_refused(damage):
    with pytest.raises(InputError):
        check_tournament(create_tournament("knockout", 4)._replace(**damage))
