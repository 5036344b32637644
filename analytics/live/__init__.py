METHODS: dict[str, str] = {}
