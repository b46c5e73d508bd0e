"""SQL storage. Rows become domain values here and nowhere else."""
