"""Finding triggers: every auxiliary is a site, a cheap gate drops most, the encoder decides."""
