"""The drills: their list, and the screen that asks their questions."""
