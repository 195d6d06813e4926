"""A class as one experiment: `rocviz serve --class` gathers students' counts and shows them pooled."""
