from entities.models.aliases import AliasSuggestion
from entities.models.catalogue import Entity, Rating
from entities.models.mentions import Mention

__all__ = ["AliasSuggestion", "Entity", "Mention", "Rating"]
