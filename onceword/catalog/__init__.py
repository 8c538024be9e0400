"""From a built-in's name to its value: themes, presets, languages and shapes."""
