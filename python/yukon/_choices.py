"""The names that a user can choose from."""

VARIANTS = ("yukon", "russian", "scorpion")
AUTO_HOMES = ("classic", "safe", "off")
DIFFICULTIES = ("easy", "medium", "hard", "expert")
