"""One module per way of drawing a stage."""
