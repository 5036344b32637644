"""The upload pages. They are in this app because a post can be marked as being about an entity."""
