FAMILIES: tuple[int, ...]
