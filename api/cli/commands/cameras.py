"""`tableref cameras`: what is plugged in."""

from api.cli.output import JsonFlag, print_json


def command(as_json: JsonFlag = False) -> None:
    """List the cameras, with the numbers and names that --source takes."""
    from vision.sources.webcam import list_cameras

    cameras = list_cameras()
    if as_json:
        print_json({"cameras": [{"number": camera.number, "name": camera.name} for camera in cameras]})
        return
    for camera in cameras:
        print(f"{camera.number:>3}  {camera.name}")
    if not cameras:
        print("No camera was found. Plug one in, give --source a stream's address, or try `tableref demo`.")
