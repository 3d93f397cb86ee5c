"""Options that may be repeated, or hold several names with commas."""


def listed(options: list[str] | None) -> list[str]:
    return list(dict.fromkeys(name for option in options or () for name in option.split(",")))
