from django.dispatch import Signal

# Sent with `event` and `about` once a file that is marked as being about an entity has been imported.
posts_marked = Signal()
