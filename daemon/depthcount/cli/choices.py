"""Options that may be repeated, or hold several names with commas."""


def listed(options: list[str] | None) -> list[str]:
    names = (name.strip() for option in options or () for name in option.split(","))
    return list(dict.fromkeys(names))
