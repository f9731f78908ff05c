"""What leaves a case: its report and its bundle."""
