"""From a deck's references to the stops that `play` takes."""

from knn_lab.classroom.deck import Deck, Ref, StepRef
from knn_lab.lessons.stop import StepStop
from knn_lab.shell.stepping import Stop


def stop_of(ref: Ref) -> Stop:
    """Raises KeyError for a step that this release does not have."""
    if isinstance(ref, StepRef):
        return StepStop.named(ref.key)
    raise KeyError(ref)


def stops_of(deck: Deck) -> dict[str, Stop]:
    """By their `step` in the address, which counts from 1."""
    return {str(number): stop_of(ref) for number, ref in enumerate(deck.stops, start=1)}
