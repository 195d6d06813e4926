"""What a figure is written against, and its HTML and Bokeh forms."""
