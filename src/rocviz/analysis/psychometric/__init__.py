"""How psychometric functions are fitted and judged. Levels here are on the fitted scale: logarithms, if asked for."""
