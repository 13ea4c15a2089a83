"""Words, sentences and speech, with exact offsets into the user's text."""
