"""The parsed passage round a trigger, its candidates, and the parts of each candidate."""
