"""Generated YAML, and the two readers that the trial `yaml` compares on it."""
