"""The models: arrays in, arrays out, and no checks on input.

All of it is traceable (see `rocviz.tracing.tracer`), and a test runs every public function on placeholders. So there
is no Python `if` on a value, and no loop whose length depends on one.
"""
