"""Levels with locks, lifts and ladders, whose playtest findings are known without the playtest.

`plan` draws a level as rooms and passages, and works out its faults by trying every order of play.
`building` makes the model, and `marking` compares what levelcook says of it with the plan.
"""
