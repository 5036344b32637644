"""Files, and the items that networks send, to records. `posts.read_posts` is the way in for a file."""
