"""Where frames come from: a webcam, a stream, a video file or a folder of photos.

`opening.open_source` gives a `Source`, which yields every frame in order. `feed.Feed` plays one in the background.
"""
