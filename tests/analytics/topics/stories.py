"""Invented posts with known stories."""

import random

from analytics.topics.base import Message
from monitoring.text.prepared import PreparedText, prepare

PROJECTOR = [
    "The projector broke down at the Apollon in the middle of the screening",
    "Projector failure at the Apollon, the screening has stopped",
    "No screening at the Apollon because the projector died",
    "Apollon projector is broken and the screening is cancelled",
    "No spare projector at the Apollon, so the screening is off",
    "Χάλασε ο προτζέκτορας στον Απόλλωνα και σταμάτησε η προβολή",
]
TICKETS = [
    "The ticket website crashed as soon as booking opened",
    "Ticket website is down again, booking is impossible",
    "Booking page of the ticket website shows an error",
    "Cannot buy a ticket, the booking website keeps crashing",
    "The website charged me twice and the ticket booking failed",
]
CAT = [
    "A ginger cat has jumped on the stage during the interview",
    "The ginger cat on stage is the best guest of this interview",
    "Interview interrupted by a ginger cat walking across the stage",
    "That ginger cat is now asleep on the stage",
    "Somebody give the ginger cat on stage a microphone",
]
CHATTER = [
    "Where can I park near the station?",
    "My sister turns thirty next month",
    "Forgot my umbrella on the bus",
    "Cheap loans approved within minutes",
]
HOUR = 3600


def messages(texts, hour=0):
    return [Message(prepare(text), hour * HOUR + 120 * place) for place, text in enumerate(texts)]


def small_event():
    """Three stories, days apart, then chatter."""
    scattered = [messages([text], 9 + 14 * place)[0] for place, text in enumerate(CHATTER)]
    return [*messages(PROJECTOR), *messages(TICKETS, 30), *messages(CAT, 60), *scattered]


def large_event(stories=20, size=80, chatter=400):
    """Messages in a shuffled order, and the story of each or None. Stories recur all month; chatter shares a word."""
    chance = random.Random(0)

    def made_up(count):
        return ["".join(chance.choice("bdfgklmnprtvz") + chance.choice("aou") for _ in range(3)) for _ in range(count)]

    filler, rows = made_up(4000), []
    for story in range(stories):
        vocabulary = made_up(8)
        rows += [(chance.sample(vocabulary, 4) + chance.sample(filler, 3), story) for _ in range(size)]
    rows += [([chance.choice(["gorgeous", "wow"]), *chance.sample(filler, 3)], None) for _ in range(chatter)]
    chance.shuffle(rows)
    made = [Message(PreparedText(" ".join(words), "en"), chance.uniform(0, 720 * HOUR)) for words, _ in rows]
    return made, [story for _, story in rows]


def groups(labels, outside=-1):
    """The positions that share each label, whatever the labels are called."""
    return {frozenset(at for at, each in enumerate(labels) if each == label) for label in set(labels) - {outside}}
