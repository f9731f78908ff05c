"""The ways to search and to cross-validate, by name. Light, for arguments and forms."""

STRATEGIES = {
    "grid": "Grid: every combination",
    "random": "Random",
    "adaptive": "Adaptive: follows the best runs, and prunes poor ones early",
}
CROSS_VALIDATIONS = {
    "monte-carlo": "Monte Carlo: five random halves",
    "5-fold": "5-fold: each fifth in turn",
}
