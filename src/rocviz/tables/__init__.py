"""CSV, TSV and xlsx files, read into results."""

from rocviz.tables.analysis import analyse
from rocviz.tables.examples import EXAMPLES, Example
from rocviz.tables.roles import suggest
from rocviz.tables.table import MAX_UPLOAD, Table, open_table

__all__ = ["EXAMPLES", "MAX_UPLOAD", "Example", "Table", "analyse", "open_table", "suggest"]
