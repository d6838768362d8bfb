"""The watcher: when and where the table changed, and which arm did it. It knows no game.

A frame becomes a `thumbnail`, is `steadied` against a trembling camera, and is compared with the table as it last lay
(`backdrop`). What differs and reaches the picture's edge is one of the `arms`; the rest is a change once it lies still.
"""
