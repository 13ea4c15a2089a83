"""From an antecedent to the words that would be said in the gap, and the edit that says them."""
