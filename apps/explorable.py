"""The whole lesson: panel serve apps/explorable.py"""

import rocviz

rocviz.lesson().servable()
