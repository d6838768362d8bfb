"""Makes models/balls.onnx: `python -m training.balls`."""
