"""Follows hands and walkers from picture to picture, and says which of them play."""

from dataclasses import dataclass
from itertools import combinations, count
from math import copysign, exp, inf

import numpy as np

from dimo.inputs.bodies.clothes import SEARCH, Clothes, View
from dimo.inputs.bodies.movement import Movement
from dimo.inputs.bodies.parts import (
    LIMB,
    STRIDE,
    Bulk,
    Tip,
    are_halves,
    find_again,
    find_bulks,
    find_tips,
    sample,
)
from dimo.players import MAX_PLAYERS
from dimo.players.motion import pair

# Lengths are in the small picture's pixels, and speeds in those a second.
BRISK = 7.5  # a slower tip can keep a player going, but cannot start one
START_TRAVEL = 0.4  # what has gone this far plays,
FULL_TRAVEL = 15.0  # and what has gone this far,
FULL_RANGE = 7.0  # and this far from where it began,
HOLD_SECONDS = 4.0  # may pause for this long
REACH = 22.0  # how far from where it is expected a hand is looked for,
FAR_REACH = 36.0  # and how far a brisk one, which would otherwise be a new player
BESIDE = 9.0  # what is this near to a player is the same hand
NEIGHBOURHOOD = 56.0  # and what is this near may be the same person's
RIVAL = 0.35  # with less than this share of a hand's top speed, a tip is likely an elbow or a head
WEAR = 11.0  # how much has to pass over a resting player to wear its claim down
SKIN = 0.3  # a hand's redness
WALK_SPEED = 5.0
WALK_SECONDS = 0.3  # what moves as one for this long is a walker
STAND_SECONDS = 0.5  # a walker who stands for this long may use their hands
CROSSING_TRUST = 0.4  # of someone who is partly hidden, the part in view says little
PULL = 6.0  # a second: how much a walker's speed is put right by where their clothes are
LEARN_SECONDS = 1.0
ACTIVE_SECONDS = 2.0
MAX_MOVERS = 3 * MAX_PLAYERS


@dataclass(slots=True, eq=False)
class Mover:
    """A hand, or while `walking` a whole body. One may become the other and keep its key."""

    key: int
    place: complex
    velocity: complex
    origin: complex
    last: complex  # where it last moved
    size: complex = 0j  # a body's half width and height; a hand has none
    walked: float = 0.0  # rises with each second that it moves as one body, and falls with the others
    walking: bool = False
    playing: bool = False
    met_a_walker: bool = False  # or was one
    age: float = 0.0
    idle: float = 0.0  # seconds since it last moved
    travel: float = 0.0  # how far it has gone by its vigour, which is its claim to be a player,
    flowed: float = 0.0  # by the flow,
    range: float = 0.0  # and from its origin
    activity: float = 0.0  # its recent speed,
    peak: float = 0.0  # and its recent top speed
    redness: float = 0.0
    span: float = 0.0  # the largest of its tips'
    clothes: Clothes | None = None

    @property
    def bulk(self) -> Bulk:
        return Bulk(self.place, self.velocity, self.size)

    @property
    def has_walked(self) -> bool:
        """And not only leant."""
        return self.walking and (self.range > REACH / 2 or abs(self.velocity.real) > STRIDE)

    def is_neighbour(self, place: complex) -> bool:
        """Whether something there may be part of the same person."""
        return abs(place - self.place) < min(NEIGHBOURHOOD, self.span)

    def has_moved(self, speed: float, elapsed: float) -> None:
        self.travel = min(self.travel + speed * elapsed, 2 * FULL_TRAVEL)
        self.flowed += abs(self.velocity) * elapsed
        self.range = max(self.range, abs(self.place - self.origin))
        self.activity += abs(self.place - self.last) / ACTIVE_SECONDS
        self.last = self.place
        self.peak = max(self.peak, speed)
        self.idle = 0.0

    def is_gone(self, rows: int, columns: int, walkers: list[Bulk]) -> bool:
        x, y = self.place.real, self.place.imag
        nearness = min(max(self.span / LIMB, 0.5), 1)  # a distant wave is a small one
        proof = min(self.travel / FULL_TRAVEL / nearness, self.range / FULL_RANGE / nearness, 1)
        has_faded = self.idle > (0.07 if self.playing else 0.4) + HOLD_SECONDS * proof**2
        has_left = not (0 <= x <= columns and 0 <= y <= rows) or (self.idle > 0.3 and min(x, columns - x) < 6)
        is_a_limb = not self.walking and self.age < ACTIVE_SECONDS and _is_in(self.place, walkers, 3)
        return has_faded or has_left or is_a_limb


class Movers:
    def __init__(self) -> None:
        self._movers: list[Mover] = []
        self._keys = count(1)

    def _walkers(self) -> list[Bulk]:
        return [mover.bulk for mover in self._movers if mover.walking]

    def see(
        self,
        small: np.ndarray,
        silhouette: np.ndarray,
        movement: Movement,
        elapsed: float,
        sensitivity: float,
    ) -> list[Mover]:
        """Those that play, the most active first. The silhouette is that of the picture before."""
        for mover in self._movers:
            mover.age += elapsed
            mover.idle += elapsed
            mover.activity *= exp(-elapsed / ACTIVE_SECONDS)
            mover.peak *= exp(-elapsed / ACTIVE_SECONDS)
        if not movement.knocked:
            tips = find_tips(movement, self._walkers())
            if self._walkers():
                self._follow_walkers(view := View.of(small, silhouette), movement, tips, elapsed)
                self._join_halves(view)
            self._follow_hands(tips, elapsed, BRISK / sensitivity)
            bulks = find_bulks(movement, self._walkers())
            self._notice_walkers([bulk for bulk in bulks if not _gestures(bulk, tips)], elapsed)
            self._doubt_the_pale(movement, elapsed)
        (rows, columns), walkers = movement.speed.shape, self._walkers()
        self._movers = [mover for mover in self._movers if not mover.is_gone(rows, columns, walkers)]
        # Those who play have a start, so that two who are about as active do not take turns.
        self._movers.sort(key=lambda mover: -mover.activity * (1.25 if mover.playing else 1))
        del self._movers[MAX_MOVERS:]
        players: list[Mover] = []
        for mover in self._movers:
            mover.playing = len(players) < MAX_PLAYERS and (
                mover.playing or self._may_start(mover, silhouette, sensitivity, movement.unsteady)
            )
            if mover.playing:
                players.append(mover)
        return players

    def drop_the_deserted(self, silhouette: np.ndarray) -> None:
        """A walker may leave a player behind, where nobody stands."""
        walkers = self._walkers()
        for mover in self._movers:
            mover.met_a_walker = mover.met_a_walker or _is_in(mover.place, walkers, BESIDE)
            if mover.met_a_walker and mover.idle > 0.3 and not silhouette[mover.bulk.window(5)].any():
                mover.travel = 0

    def _may_start(self, mover: Mover, silhouette: np.ndarray, sensitivity: float, unsteady: bool) -> bool:
        if mover.flowed < START_TRAVEL and (mover.range < 5 or mover.travel < FULL_TRAVEL / 2):
            return False  # a light that blinks is vigorous too, but it goes nowhere
        if any(other.playing and _are_one(mover, other, silhouette) for other in self._movers):
            return False
        near = [other for other in self._movers if other.is_neighbour(mover.place)]
        outshone = any(mover.peak < RIVAL * other.peak or _is_paler(mover.redness, other) for other in near)
        is_doubtful = unsteady or outshone or mover.peak < 1.4 * BRISK / sensitivity
        return mover.travel > (FULL_TRAVEL / 2 if is_doubtful else START_TRAVEL) / sensitivity

    def _follow_walkers(self, view: View, movement: Movement, tips: list[Tip], elapsed: float) -> None:
        walkers = [mover for mover in self._movers if mover.walking]
        for walker in walkers:
            walker.place += walker.velocity * elapsed
        quickly, slowly = 1 - exp(-elapsed / 0.12), 1 - exp(-elapsed / 0.4)
        for walker in walkers:
            others = [other.bulk for other in walkers if other is not walker]
            crossing = _is_in(walker.place, others, walker.size.real)
            walker.clothes = walker.clothes or Clothes()
            rivals = [
                each.clothes
                for each in walkers
                if each.clothes
                and each is not walker
                and walker.bulk.covers(each.place, each.size.real + SEARCH)
            ]
            shift, sureness = walker.clothes.find(walker.bulk, view, rivals)
            walker.place += shift * sureness * (1 - exp(-elapsed / 0.08))
            walker.velocity += shift * sureness * slowly * PULL
            if found := find_again(walker.bulk, others, movement):
                trust = CROSSING_TRUST if crossing else 1.0
                walker.place += (found.place - walker.place) * quickly * trust * (1 - sureness * crossing)
                walker.velocity += (found.velocity - walker.velocity) * quickly * trust
                walker.size += (found.size - walker.size) * (0 if crossing else slowly)
                walker.has_moved(abs(walker.velocity), elapsed)
            elif not crossing:
                walker.velocity *= (1 - quickly) ** 2
            if not crossing:
                walker.clothes.learn(walker.bulk, view, 1 - exp(-elapsed / LEARN_SECONDS))
            is_under_way = abs(walker.velocity) > WALK_SPEED and walker.idle < 1
            if is_under_way and (crossing or not _gestures(walker.bulk, tips)):
                walker.walked = min(walker.walked + elapsed, STAND_SECONDS)
            else:
                walker.walked -= elapsed
                walker.walking = walker.walked > 0

    def _join_halves(self, view: View) -> None:
        """Legs and a trunk may have been noticed apart."""
        for a, b in combinations([mover for mover in self._movers if mover.walking], 2):
            if are_halves(a.bulk, b.bulk) and sample(view.people, (a.place + b.place) / 2):
                a, b = (a, b) if a.key < b.key else (b, a)
                half = (abs(b.place.imag - a.place.imag) + a.size.imag + b.size.imag) / 2
                a.place += 1j * copysign(half - a.size.imag, b.place.imag - a.place.imag)
                a.size = complex(a.size.real, half)
                a.clothes, a.playing = None, a.playing or b.playing
                self._movers.remove(b)
                return

    def _follow_hands(self, tips: list[Tip], elapsed: float, least_speed: float) -> None:
        hands, walkers = [mover for mover in self._movers if not mover.walking], self._walkers()
        free = [tip for tip in tips if not _is_in(tip.place, walkers, 6)]
        brisk = [tip for tip in free if tip.leads and tip.speed > least_speed]
        # The ends of limbs have the first claim, or a hand would be left behind on its own forearm.
        for is_brisk, choice in ((True, brisk), (False, [tip for tip in free if tip not in brisk])):
            rows = pair([[_mismatch(hand, tip, is_brisk, elapsed) for tip in choice] for hand in hands])
            for index, tip in enumerate(choice):
                if index in rows:
                    _advance(hands[rows[index]], tip, is_brisk, elapsed)
                elif is_brisk and not any(_is_foot_of(tip, mover) for mover in self._movers):
                    self._movers.append(
                        Mover(next(self._keys), tip.place, tip.velocity, tip.place, tip.place, span=tip.span)
                    )
                    self._movers[-1].has_moved(tip.speed, elapsed)
            hands = [hand for row, hand in enumerate(hands) if row not in rows.values()]
        for hand in hands:
            passing = max(
                (tip.speed for tip in free if abs(tip.place - hand.place) < 1.5 * BESIDE), default=0
            )
            hand.travel *= exp(-elapsed * passing / WEAR)
            hand.velocity *= exp(-elapsed / 0.05)

    def _notice_walkers(self, bulks: list[Bulk], elapsed: float) -> None:
        hands = [mover for mover in self._movers if not mover.walking]
        for hand in hands:
            hand.walked = max(hand.walked - elapsed, 0)
        for bulk in bulks:
            parts = [hand for hand in hands if bulk.covers(hand.place, 6)]
            if not parts or abs(bulk.velocity) < WALK_SPEED:
                continue
            first = min(parts, key=lambda part: (not part.size, part.key))
            if bulk.size.imag < 1.5 * BESIDE and first.range < REACH:
                continue  # something small is a walker seen from above only if it goes further than a wave
            # An arm may rise or fall as one for a moment, but only a body strides sideways while upright.
            strides = abs(bulk.velocity.real) > max(2 * abs(bulk.velocity.imag), STRIDE)
            first.walked += elapsed * (4 if strides and bulk.size.imag > 1.3 * bulk.size.real else 1.5)
            if first.walked > WALK_SECONDS or first.size:
                # Several who stood together may set off together, and each is still themselves.
                walkers = [part for part in parts if part.size] or [first]
                if len(walkers) == 1:
                    first.place, first.velocity, first.size = bulk
                for walker in walkers:
                    walker.walking, walker.walked = True, WALK_SECONDS
                hands = [hand for hand in hands if hand not in parts]
                self._movers = [mover for mover in self._movers if mover.walking or mover not in parts]

    def _doubt_the_pale(self, movement: Movement, elapsed: float) -> None:
        """Where hands are redder than the room, a player that rests on nothing as red has lost its hand."""
        hands = [mover for mover in self._movers if not mover.size]
        for hand in hands:
            here = min(sample(movement.redness, hand.place), SKIN)
            if not hand.idle:
                hand.redness += (here - hand.redness) * min(elapsed / min(hand.age + 0.01, 0.5), 1)
            near = (other for other in hands if other.is_neighbour(hand.place))
            if hand.idle and any(_is_paler(here, other) for other in near):
                hand.travel *= exp(-elapsed / 0.1)


def _are_one(a: Mover, b: Mover, silhouette: np.ndarray) -> bool:
    """They are if they are close, or at two ends of something small, as feet are from above."""
    is_joined = max(a.span, b.span) < LIMB and sample(silhouette, (a.place + b.place) / 2)
    return abs(a.place - b.place) < (REACH if is_joined else BESIDE)


def _is_paler(redness: float, hand: Mover) -> bool:
    return hand.redness > 0.4 * SKIN and redness < 0.6 * hand.redness


def _is_in(place: complex, bulks: list[Bulk], margin: float) -> bool:
    """A head or feet that hardly show may lie beyond what is known of a body."""
    return any(each._replace(size=each.size + 0.3j * each.size.imag).covers(place, margin) for each in bulks)


def _gestures(bulk: Bulk, tips: list[Tip]) -> bool:
    """Whether a hand far outruns a body that is not going anywhere."""
    hips = bulk.place.imag + 0.3 * bulk.size.imag
    speeds = (tip.speed for tip in tips if bulk.covers(tip.place) and tip.place.imag < hips)
    return abs(bulk.velocity.real) < STRIDE and max(speeds, default=0) > 2 * abs(bulk.velocity)


def _is_foot_of(tip: Tip, mover: Mover) -> bool:
    offset = tip.place - mover.place
    may_walk = mover.walked > 0 or mover.age < 1  # one that is still a hand after this long has no feet
    return tip.borne and may_walk and abs(offset.real) < REACH and abs(offset.imag) < NEIGHBOURHOOD


def _mismatch(hand: Mover, tip: Tip, is_brisk: bool, elapsed: float) -> float:
    distance = abs(tip.place - hand.place - (hand.velocity + tip.velocity) / 2 * elapsed)
    is_alike = is_brisk and tip.speed > RIVAL * hand.peak
    # A small or distant wave does not leap to a neighbour's hand.
    reach = min(FAR_REACH if is_alike else REACH, 1.5 * BESIDE + hand.range)
    if distance > reach and not (is_alike and hand.bulk.covers(tip.place, BESIDE)):
        return inf
    doubts = 1 - tip.speed / max(hand.peak, tip.speed) + (not is_alike) + 0.5 * (not hand.playing)
    return distance + REACH * doubts


def _advance(hand: Mover, tip: Tip, is_brisk: bool, elapsed: float) -> None:
    """A hand goes with the flow, and to its tip at that tip's pace, so a slow elbow cannot draw it away."""
    hand.velocity, hand.span = tip.velocity, max(hand.span, tip.span)
    hand.place += tip.velocity * elapsed
    gap = tip.place + tip.velocity * elapsed / 2 - hand.place  # a tip lies between two pictures
    hand.place += gap * min((15 if is_brisk else 3) * tip.speed * elapsed / max(abs(gap), 1e-6), 1)
    if is_brisk:
        hand.has_moved(tip.speed, elapsed)
        hand.size *= exp(-elapsed / STAND_SECONDS) * (abs(hand.size) > BESIDE)
    elif tip.leads and hand.span < LIMB and hand.peak < 2 * BRISK and tip.speed > RIVAL * hand.peak:
        hand.has_moved(tip.speed, elapsed)  # a small or faint hand is seldom brisk
    elif tip.leads:
        hand.idle = max(hand.idle - elapsed, 0)
    else:
        hand.travel *= exp(-elapsed * tip.speed / WEAR)
