"""One name for each account, however many it went by, and never one name for two."""

from collections import Counter

from verification.intake.records import Record


class Accounts:
    """An account is written as "service:id". What follows a stroke in the id is not shown."""

    def __init__(self) -> None:
        self._named: dict[str, str] = {}
        self._numbers: dict[str, str] = {}

    def note(self, record: Record) -> None:
        """The first name that an account is given holds. Until it has one, it goes by its number."""
        if record.account:
            self._numbers.setdefault(record.account, record.alias or record.account.partition(":")[2].partition("/")[0])
            if record.author:
                self._named.setdefault(record.account, record.author)

    def names(self) -> dict[str, str]:
        bearers = Counter((account.partition(":")[0], name) for account, name in self._named.items())
        names = dict(self._numbers)
        for account, name in self._named.items():
            service = account.partition(":")[0]
            # One contact may have several telephone numbers.
            shared = bearers[service, name] > 1 and service != "phone"
            names[account] = f"{name} ({self._numbers[account]})" if shared else name
        return names
