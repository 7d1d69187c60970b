"""What the hall and the club’s website see of an event, beyond its standings."""
