"""Episodes, evaluation, audits and profiles."""
