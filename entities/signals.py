from django.dispatch import Signal

# Sent with `event` and `keys`, from old to new, when a revised catalogue gives its entries other ids.
keys_changed = Signal()
