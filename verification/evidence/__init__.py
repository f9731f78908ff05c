"""From a model's raw scores to an answer: trials, calibration, bounds, guard and wording."""
