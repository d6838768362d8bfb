"""Where frames come from: a webcam, a stream, a browser, a video file, or photos.

`opening.open_source` gives a `Source`, which yields every frame in order. `feed.Feed` plays one in the background.
"""
