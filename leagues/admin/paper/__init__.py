"""Print-outs. They set no paper size, so that they suit A4 and Letter alike."""
