from entities.models.catalogue import Entity, Rating
from entities.models.mentions import Mention

__all__ = ["Entity", "Mention", "Rating"]
