"""The REST API. It validates with the pages' forms, and goes through their actions and queries."""
