"""Accounts, teams and invitations. A team is the only access boundary."""
